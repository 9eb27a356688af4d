"""Rates the criteria of a paper from its text."""
