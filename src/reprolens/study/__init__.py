"""Tests a rubric against real outcomes."""
