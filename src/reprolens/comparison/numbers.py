"""Numbers as they are printed, and when two of them agree."""

import re
from decimal import Decimal
from typing import Literal

from msgspec import Struct

NUMBER = re.compile(
    r"(?<![\w.])(?:[-+−–](?<![\d)\]%].))?(?:\d{1,3}(?:,\d{3})+(?=\.\d|(?![\d,]))(?<![\d,]{16})|\d+|(?=\.\d))"
    r"(?:\.\d*)?(?:[eE][-+]?\d{1,3})?(?!\.?\d)"
)
"""Not the digits in a name such as 'layer2', nor a version such as 1.2.3."""
_ZERO = (1e-19, 1e-10)
"""What floating-point arithmetic leaves of a zero."""

Agreement = Literal["equal", "rounding", "about_zero", "moved"]


class Tolerance(Struct, frozen=True):
    """Beyond rounding noise, as an author allows it."""

    relative: float = 0.0
    absolute: float = 0.0


NOISE = 1e-5
"""Relative. Single precision, or another order of summing, moves a result this much."""


def plain(token: str) -> str:
    return token.replace(",", "").replace("−", "-").replace("–", "-")


def last_place(token: str) -> float:
    """The worth of the last digit: 0.01 for '3.14', and 100 for '1.2e3'."""
    exponent = Decimal(token).as_tuple().exponent
    return 10.0 ** max(-300, min(exponent, 300)) if isinstance(exponent, int) else 0.0


def significant_digits(token: str) -> int:
    return len(Decimal(token).as_tuple().digits)


def needed_digits(value: float) -> int:
    """Two for 0.250 and for 2500."""
    return len(Decimal(f"{value:.12g}").normalize().as_tuple().digits)


def agreement(shipped: str, regenerated: str, tolerance: Tolerance) -> Agreement:
    """Raises ValueError unless `float` reads both."""
    old, new = float(shipped), float(regenerated)
    if old == new or (old != old and new != new):
        return "equal" if abs(old) < 2**53 or not (shipped + regenerated).isdigit() else "moved"
    gap, size = abs(old - new), max(abs(old), abs(new))
    if not gap < float("inf"):
        return "moved"
    if gap <= max(tolerance.absolute, tolerance.relative * abs(old)) * (1 + 1e-9):
        return "rounding"
    if gap <= NOISE * size:
        return "moved" if old.is_integer() and new.is_integer() and size < 1e15 else "rounding"
    if size <= _ZERO[1] and all(not value or abs(value) >= _ZERO[0] for value in (old, new)):
        return "about_zero"
    return "rounding" if gap < 0.05 * size and _rounds_to(shipped, regenerated, gap) else "moved"


def _rounds_to(one: str, other: str, gap: float) -> bool:
    """One has fewer decimals than the other, or the two lie on either side of a rounding boundary."""
    coarse, fine = sorted((one, other), key=last_place, reverse=True)
    place, digits = last_place(coarse), significant_digits(coarse)
    if float(coarse).is_integer() and place >= 0.1:
        return False
    if place == last_place(fine):
        return digits >= 4 and gap <= place * 1.001
    return digits >= 2 and gap <= place * 0.5001
