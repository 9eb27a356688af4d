"""The diagnoses of `uninstallable-requirement`. Each module has `find(subject)`."""
