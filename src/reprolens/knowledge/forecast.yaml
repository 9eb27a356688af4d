# The forecast's weights. Blockers' points add up, and risk = points / (points + 1).
# They follow `benchmarks/forecast.py --print-points`, smoothed where few repositories have a kind.
# Change the version whenever a number changes.
version: "2"
assumes: The common scientific Python stack is installed and, where no file picks a Python, the notebooks get
  the one that they record.
# Below this risk, the forecast is `success`.
threshold: 0.33
# The factor for a blocker in a script that no notebook loads.
elsewhere: 0.05
confidence: {high: 1, medium: 0.5, low: 0.1}
# By rule, or by rule/kind where one kind differs.
points:
  uninstallable-requirement: 2
  uninstallable-requirement/linux-export: 0.01
  uninstallable-requirement/newer-than-notebooks: 16
  uninstallable-requirement/old-pins: 8
  uninstallable-requirement/old-pins-unrecorded: 16
  uninstallable-requirement/retired-python: 16
  uninstallable-requirement/setup-imports-removed: 0.5
  uninstallable-requirement/setup-imports-uninstalled: 8
  missing-module: 1
  undeclared-import: 1
  undeclared-import/common: 0.01
  undeclared-import/indirect: 0.01
  undeclared-import/in-function: 0.5
  missing-input: 2
  missing-output-folder: 1
  hidden-state: 2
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
  removed-api/import: missing_module
  saved-error/import: missing_module
  saved-error/file: missing_data
# Kinds of uninstallable-requirement that a correct file may draw. Like its low-confidence findings, they can
# decide the mode but add no risk.
doubts: [old-pins-unrecorded]
