"""How reports write numbers."""


def number(value: float | None, digits: int = 0, sign: str = "") -> str:
    """'1,234.5', and a dash for no value."""
    return "–" if value is None else f"{value:{sign}z,.{digits}f}"


def span(low: float, high: float, digits: int = 2) -> str:
    """'0.40 to 0.55', or one number where both ends read the same."""
    return " to ".join(dict.fromkeys([number(low, digits), number(high, digits)]))


def share(value: float) -> str:
    """A percentage that is 0% or 100% only when it is exactly so."""
    return "<1%" if 0 < value <= 0.005 else ">99%" if 0.995 <= value < 1 else f"{value:.0%}"


def shortest(value: float) -> str:
    return number(value) if value == int(value) else f"{value:g}"


def whole(value: float) -> str:
    """For an axis of counts, which has no tick at 2.5."""
    return number(value) if value == int(value) else ""


def duration(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.1f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:.1f} h"
