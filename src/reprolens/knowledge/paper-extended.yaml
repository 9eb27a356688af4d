# The three added criteria and their weights are ours, and have not been tested against outcomes.
name: extended
version: "1.0"
description: The default criteria, with randomness control, environment and evaluation leakage.

criteria:
  randomness:
    title: Randomness control
    aliases: [Seeds]
    levels:
      - Not mentioned
      - Seeds are given, or results come from repeated runs
      - Seeds are given, and so is the spread over repeated runs
  environment:
    title: Environment description
    levels: [None, Hardware or main libraries named, "Hardware and exact versions, or a container"]
  leakage:
    title: Evaluation leakage
    aliases: [Leakage control]
    levels:
      - Test data shapes training or tuning, or the paper does not say
      - A test set is held out
      - Preprocessing and tuning avoid the test set, and duplicates are ruled out

scenarios:
  equal: {randomness: 1, environment: 1, leakage: 1}
  artifacts: {randomness: 3, environment: 7, leakage: 3}
  methods: {randomness: 4, environment: 3, leakage: 7}
