"""Tests a rubric against real outcomes."""

from reprolens.errors import needs_extra

# Every study needs SciPy, so a missing extra is named here, once, for the commands and for Python alike.
with needs_extra("study"):
    import scipy  # noqa: F401
