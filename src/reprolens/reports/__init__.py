"""Renders results as text, pages and data."""
