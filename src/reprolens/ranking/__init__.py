"""Reads the tables from which papers are ranked."""
