"""Arithmetic on findings and a rubric. It knows nothing of an artifact's files."""
