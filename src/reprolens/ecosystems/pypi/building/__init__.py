"""Resolves, builds and installs Python packages."""
