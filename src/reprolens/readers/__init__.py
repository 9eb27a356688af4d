"""Readers turn an artifact's bytes into facts. They run nothing."""
