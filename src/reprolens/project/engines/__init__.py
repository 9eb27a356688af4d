"""Workflow engines: what a target of each would run, read from its files without running them."""
