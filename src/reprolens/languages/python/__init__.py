"""Reads Python 2 and 3, in scripts and notebooks, without running it."""
