"""Proposes, verifies and writes repairs."""
