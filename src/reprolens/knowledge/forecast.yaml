# The forecast's weights. Each is roughly the chance that one sure finding stops the run that meets it.
# Change the version whenever a number changes. benchmarks/forecast.py measures them.
version: "1"
assumes: The common scientific Python stack is installed.
# The forecast is `success` below this risk.
threshold: 0.35
# The factor for a blocker in a script that no notebook loads.
elsewhere: 0.1
confidence: {high: 1, medium: 0.5, low: 0.1}
rules:
  uninstallable-requirement: 0.8
  undeclared-import: 0.6
  undeclared-import/common: 0.01
  missing-module: 0.7
  missing-input: 0.8
  missing-output-folder: 0.7
  undefined-name: 0.8
  undefined-name/python-2-notebook: 0.1
  syntax-error: 0.7
  syntax-error/python-2-notebook: 0.1
  removed-api: 0.3
  removed-api/after-its-day: 0.1
  saved-error: 0.5
  needs-interaction: 0.8
modes:
  needs-interaction/colab: missing_module
