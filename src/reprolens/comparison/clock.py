"""The time that a run spanned, which tells its own timestamps and durations from those in data."""

from msgspec import Struct


class Clock(Struct, frozen=True):
    """In seconds since 1970."""

    started: float
    ended: float
