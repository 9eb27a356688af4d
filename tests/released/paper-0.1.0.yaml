schema: 1
name: extended
version: '1.0'
description: The default criteria, with randomness control, environment and evaluation leakage.
threshold: 0.5
weights: equal
require: {}
criteria:
  data:
    levels: [None, 'Restricted, on request or only described', 'Public third-party data, or shared in part', All
        shared or linked]
    title: Data availability
    aliases: [Data available, Dataset]
  code:
    levels: [None, 'Partial, promised or on request', Released]
    title: Code availability
    aliases: [Code available, Source code]
  readme:
    levels: [None, Partial, Enough to install and run]
    title: README
    aliases: [Inclusion of a ReadMe]
  model:
    levels: [None, Trained weights shipped or linked]
    title: Trained model
    aliases: [Trained model inclusion]
  hyperparameters:
    levels: [None, Some values, 'The values needed, or how they were chosen']
    title: Hyperparameter description
    aliases: [Hyperparameter, Hyperparams]
  training:
    levels: [None, Partial, 'Splits, preprocessing and procedure']
    title: Training description
  readability:
    levels: [Low, Adequate, Clear]
    title: Paper readability
  randomness:
    levels: [Not mentioned, 'Seeds are given, or results come from repeated runs', 'Seeds are given, and so is the
        spread over repeated runs']
    title: Randomness control
    aliases: [Seeds]
  environment:
    levels: [None, Hardware or main libraries named, 'Hardware and exact versions, or a container']
    title: Environment description
  leakage:
    levels: ['Test data shapes training or tuning, or the paper does not say', A test set is held out, 'Preprocessing
        and tuning avoid the test set, and duplicates are ruled out']
    title: Evaluation leakage
    aliases: [Leakage control]
scenarios:
  equal: {data: 1.0, code: 1.0, readme: 1.0, model: 1.0, hyperparameters: 1.0, training: 1.0, readability: 1.0,
    randomness: 1.0, environment: 1.0, leakage: 1.0}
  artifacts: {data: 7.0, code: 7.0, readme: 3.0, model: 3.0, hyperparameters: 3.0, training: 3.0, readability: 3.0,
    randomness: 3.0, environment: 7.0, leakage: 3.0}
  methods: {data: 3.0, code: 3.0, readme: 3.0, model: 1.0, hyperparameters: 4.0, training: 7.0, readability: 7.0,
    randomness: 4.0, environment: 3.0, leakage: 7.0}
