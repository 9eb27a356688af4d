"""Builds the environment that an artifact declares."""
