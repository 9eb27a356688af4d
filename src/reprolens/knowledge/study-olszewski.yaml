# The codes of Olszewski and others (CCS 2023), as Leščinskaitė, Paulavičius and Filatovas
# (doi:10.3390/math14091536) reduce them to yes and no. docs/studies.md describes each field.
schema: 1
label: Runs
blank: -1
features:
  code: {column: Available, zero: [-1, 2, 8]}
  readme: {column: ReadMe, zero: [-1, 0]}
  model: {column: TrainedModel, one: [1]}
  data: {column: Data_Available, zero: [-1, 0, 8]}
  splits: {column: Train/test, one: [1]}
  hyperparameters: {column: Hyperparameters, zero: [-1, 0]}
  training: {column: Training Described, zero: [-1, 0]}
