"""Words that every format of a ranking shares."""

from reprolens.model.ranking import Change

METHOD_NAMES = {
    "wsm": "WSM",
    "topsis": "TOPSIS",
    "topsis-classic": "Classic TOPSIS",
    "promethee": "PROMETHEE II",
    "vikor": "VIKOR",
    "linmap": "LINMAP",
}


def describe_changes(changes: tuple[Change, ...] | None, arrow: str = " to ") -> str:
    """'code 0 to 2, readme ? to 1'."""
    if changes is None:
        return "out of reach"
    return ", ".join(
        f"{one.criterion} {'?' if one.from_ is None else f'{one.from_:.3g}'}{arrow}{one.to:g}"
        for one in changes
    )


def describe_levels(by_rater: dict[str, float]) -> str:
    return ", ".join(f"{rater}: {level:.3g}" for rater, level in by_rater.items())
