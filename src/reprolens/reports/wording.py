"""Words and small phrases that several reports share."""

import os
from collections.abc import Iterable, Sequence
from typing import Literal, Protocol

from reprolens.model.location import place
from reprolens.model.readiness import Readiness
from reprolens.model.report import RubricStamp, Tool

PORTABILITY = "C"
"""This category is the absence of faults in the code, so code that was not read would seem to have none."""
READINESS_IS_NOT_PROOF = "Readiness measures preparation. It is not proof that the work runs."
MODES = {
    "success": "ran to the end",
    "install_dep": "the environment does not install",
    "missing_module": "a package or module is missing",
    "missing_data": "a file is missing",
    "code_error": "the code stops with an error",
    "inconclusive": "could not tell",
}


class Placed(Protocol):
    @property
    def path(self) -> str | None: ...
    @property
    def cell(self) -> int | None: ...
    @property
    def line(self) -> int | None: ...


def where(item: Placed) -> str:
    return place(item.path, item.cell, item.line) if item.path else ""


def grade(score: float) -> Literal["good", "fair", "poor"]:
    """Chooses a colour, and nothing else."""
    return "good" if score >= 70 else "fair" if score >= 40 else "poor"


def mode_tone(mode: str) -> Literal["good", "fair", "poor"]:
    return "good" if mode == "success" else "poor" if mode in MODES and mode != "inconclusive" else "fair"


def words(name: str) -> str:
    """'not_ready' as 'Not ready'."""
    return name[:1].upper() + name[1:].replace("_", " ")


def sentence(text: str) -> str:
    """With a full stop. The first letter is left alone, as it may begin a name."""
    return text if not text or text.endswith((".", "!", "?", "…")) else f"{text}."


def listed(names: Sequence[str], most: int | None = None) -> str:
    """'a, b and c', or 'a, b and 5 more'."""
    if most is not None and len(names) > most + 1:
        names = [*names[:most], f"{len(names) - most:,} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def why_not_measured(readiness: Readiness, letter: str) -> str:
    """Empty for a category in which some metric was scored."""
    statuses = {metric.status for metric in readiness.metrics.values() if metric.category == letter}
    if "scored" in statuses:
        return ""
    return "its files were not read" if "unknown" in statuses else "there is nothing to measure"


def stamp(tool: Tool, rubric: RubricStamp) -> str:
    return f"reprolens {tool.version}, rubric {rubric.name} {rubric.version} ({rubric.sha256[:12]})"


def shared_folder(sources: Iterable[str | None]) -> str:
    """Where most absolute paths lie. Reports leave it out, as it helps no reader and may name the sender."""
    by_top: dict[str, list[str]] = {}
    for path in sources:
        if path and os.path.isabs(path):
            folder = os.path.dirname(path.rstrip(os.sep))
            by_top.setdefault("".join(folder.split(os.sep, 2)[:2]), []).append(folder)
    most: list[str] = max(by_top.values(), key=len, default=[])
    shared = os.path.commonpath(most) if most else ""
    return shared + os.sep if len(shared) > 1 else ""


def source_name(source: str) -> str:
    """A source as it was given, but without the sender's folders, and with '.' named."""
    named = source if source.strip("./") else os.path.abspath(source)
    return named.removeprefix(shared_folder([named]))
