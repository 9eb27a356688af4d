# Releases whose own metadata uv refuses and pip of their day accepted, with what they require.
# These ask for "pytz>=2011k", which is not a version under PEP 440.
releases:
  - name: pandas
    versions: ["0.19.2", "0.20.1", "0.20.2", "0.20.3"]
    requires: ["python-dateutil>=2", "pytz", "numpy>=1.7.0"]
  - name: pandas
    versions: ["0.21.0", "0.21.1", "0.22.0"]
    requires: ["python-dateutil>=2", "pytz", "numpy>=1.9.0"]
  - name: pandas
    versions: ["0.23.0", "0.23.1", "0.23.2", "0.23.3", "0.23.4"]
    requires: ["python-dateutil>=2.5.0", "pytz", "numpy>=1.9.0"]
  - name: pandas
    versions: ["0.24.0", "0.24.1", "0.24.2"]
    requires: ["python-dateutil>=2.5.0", "pytz", "numpy>=1.12.0"]
