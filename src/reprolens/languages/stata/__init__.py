"""Stata."""
