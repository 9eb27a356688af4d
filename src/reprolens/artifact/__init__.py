"""Reads a whole artifact into the facts that checks, runs and repairs share."""
