"""Compares what a run made with what was shipped, claimed or made by another run."""
