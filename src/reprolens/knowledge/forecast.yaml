# The forecast's weights. Blockers' points add up, and risk = points / (points + 1).
# They are powers of two, chosen to fit how the notebooks of 238 repositories ran. A rule not named has one.
# Change the version whenever a number changes.
version: "3"
assumes: The common scientific Python stack is installed and, where no file picks a Python, the notebooks get
  the one that they record.
# The least risk of an unknown forecast, which orders it after the artifacts that were read and are clean.
unknown: 0.15
# The points were fitted to runs of notebooks. This is the factor for a blocker that stops none of an artifact's
# notebooks or, where it has none, no step of its plan. The mode is the plan's in either case.
elsewhere: 0.05
confidence: {high: 1, medium: 0.5, low: 0.1}
# By rule, or by rule/kind where one kind differs.
points:
  uninstallable-requirement: 2
  uninstallable-requirement/linux-export: 0.01
  uninstallable-requirement/setup-imports-removed: 0.5
  uninstallable-requirement/setup-imports-uninstalled: 8
  missing-module: 1
  undeclared-import: 1
  undeclared-import/common: 0.01
  undeclared-import/indirect: 0.01
  undeclared-import/readme-only: 5
  undeclared-import/in-function: 0.5
  missing-input: 2
  missing-input/made-earlier: 10
  missing-named-file: 2
  missing-dependency-file: 2
  missing-output-folder: 1
  hidden-state: 2
  refused-command: 2
  missing-program: 1
  needs-interaction: 1
  needs-interaction/server: 2
  removed-api: 0.25
  saved-error: 1
  syntax-error: 0.5
  syntax-error/empty-notebook: 0.01
  undefined-name: 1
  undefined-name/undefined: 2
# Where a kind raises an error of another mode than its rule's.
modes:
  needs-interaction/colab: missing_module
  refused-command/no-package: missing_module
  removed-api/import: missing_module
  saved-error/import: missing_module
  saved-error/file: missing_data
# A correct dependency file can get these, so they add no risk. They may still be the first failure.
riskless: &recorded_python
  - uninstallable-requirement/newer-than-notebooks
  - uninstallable-requirement/old-pins-unrecorded
  - uninstallable-requirement/retired-python
# `run` chooses the Python and the releases to suit each other, so it gets past these.
only_with_pip: *recorded_python
# These stop only a reader who lacks the common stack.
only_as_declared: [undeclared-import/common]
# These do not stop a run on Linux.
never_stop: [uninstallable-requirement/linux-export, syntax-error/empty-notebook]
