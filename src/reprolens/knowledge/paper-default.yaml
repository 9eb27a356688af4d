# The criteria, maxima, scenarios and threshold are those of Leščinskaitė, Paulavičius and Filatovas
# (doi:10.3390/math14091536). The wording of the levels is ours. docs/ranking.md describes each field.
schema: 1
name: default
version: "1.0"
description: Whether a machine-learning paper gives enough to redo its work.
threshold: 0.5
weights: equal

criteria:
  data:
    title: Data availability
    aliases: [Data available, Dataset]
    levels:
      - None
      - Restricted, on request or only described
      - Public third-party data, or shared in part
      - All shared or linked
  code:
    title: Code availability
    aliases: [Code available, Source code]
    levels: [None, "Partial, promised or on request", Released]
  readme:
    title: README
    aliases: [Inclusion of a ReadMe]
    levels: [None, Partial, Enough to install and run]
  model:
    title: Trained model
    aliases: [Trained model inclusion]
    levels: [None, Trained weights shipped or linked]
  hyperparameters:
    title: Hyperparameter description
    aliases: [Hyperparameter, Hyperparams]
    levels: [None, Some values, "The values needed, or how they were chosen"]
  training:
    title: Training description
    levels: [None, Partial, "Splits, preprocessing and procedure"]
  readability:
    title: Paper readability
    levels: [Low, Adequate, Clear]

scenarios:
  equal: {data: 1, code: 1, readme: 1, model: 1, hyperparameters: 1, training: 1, readability: 1}
  artifacts: {data: 7, code: 7, readme: 3, model: 3, hyperparameters: 3, training: 3, readability: 3}
  methods: {data: 3, code: 3, readme: 3, model: 1, hyperparameters: 4, training: 7, readability: 7}
