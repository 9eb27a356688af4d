"""Frozen facts about an artifact, each with its location."""
