"""Runs an artifact in a sandbox and measures the six probes."""
