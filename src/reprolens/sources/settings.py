"""Limits that the user sets in environment variables."""

import os
from contextlib import suppress

from reprolens.errors import ReprolensError


def number_setting(variable: str, default: float) -> float:
    setting = os.environ.get(variable) or default
    with suppress(ValueError):
        if 0 <= float(setting) < 1e9:
            return float(setting)
    raise ReprolensError(f"{variable} must be a number, not {setting!r}.")
