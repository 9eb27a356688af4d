# The forecast's weights. Each is roughly the chance that one sure finding stops the run that meets it.
# Change the version whenever a number changes. benchmarks/forecast.py measures them.
version: "1"
assumes: The common scientific Python stack is installed.
# The forecast is `success` below this risk.
threshold: 0.33
# The factor for a blocker in a script that no notebook loads.
elsewhere: 0.1
confidence: {high: 1, medium: 0.5, low: 0.1}
points:
  uninstallable-requirement: 1.5
  undeclared-import: 1.5
  undeclared-import/common: 0.01
  undeclared-import/indirect: 0.01
  undeclared-import/in-function: 0.1
  missing-module: 1.5
  missing-input: 1.5
  missing-output-folder: 1
  missing-program: 1
  undefined-name: 1.5
  syntax-error: 1
  removed-api: 0.3
  saved-error: 1
  needs-interaction: 1
harmless:
  - uninstallable-requirement/linux-export
  - uninstallable-requirement/old-pins
  - uninstallable-requirement/old-versioneer
  - uninstallable-requirement/retired-stand-in
  - uninstallable-requirement/needs-system
  - uninstallable-requirement/newer-than-notebooks
modes:
  needs-interaction/colab: missing_module
  saved-error/import: missing_module
  saved-error/file: missing_data
