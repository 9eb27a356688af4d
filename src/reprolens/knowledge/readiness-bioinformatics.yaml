# The weights of ReproScore's bioinformatics example. All else is the default's.
name: bioinformatics
version: "1.0"
description: Weighs data and environment most, for work that rests on large public data and tool chains.
categories:
  E: {weight: 0.35}
  A: {weight: 0.40}
  D: {weight: 0.10}
  C: {weight: 0.05}
  S: {weight: 0.10}
