"""Tells a person's levels from the proposals of `reprolens paper`, and lets them replace the proposals.

Beside each level that it proposes, `paper` writes a cell that opens with that level, as in 'Proposed: 0.'
A level that no longer matches that cell is a correction.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from reprolens.model.paper import NOT_APPLICABLE
from reprolens.model.ranking import Grounds
from reprolens.ranking.levels import Levels, mean_level

RULES_RATER = "reprolens"
MODEL_RATER_SUFFIX = " (model-labelled)"
_PROPOSAL = re.compile(r"Proposed: (unknown|n/a|\d+(?:\.\d+)?)(, derived)?\.(?!\d) ?(.*)")


class Row(NamedTuple):
    """One rater's row of a paper."""

    rater: str
    levels: Levels
    remarks: tuple[str, ...]
    """For each criterion, the text of its 'quote' column."""


class _Cell(NamedTuple):
    level: float | None
    by_person: bool
    derived: bool = False
    reason: str = ""
    quotes: tuple[str, ...] = ()


def is_machine(rater: str) -> bool:
    return rater == RULES_RATER or rater.endswith(MODEL_RATER_SUFFIX)


def proposal_text(level: float | None, derived: bool, reason: str, quotes: Sequence[str]) -> str:
    shown = "unknown" if level is None else "n/a" if level == NOT_APPLICABLE else f"{level:g}"
    return "\n".join([f"Proposed: {shown}{', derived' * derived}. {reason}".strip(), *quotes])


def apply_corrections(
    names: Sequence[str], rows: Sequence[Row]
) -> tuple[tuple[Levels, ...], dict[str, Grounds]]:
    """The rows with only the levels that count, and what each criterion's level rests on."""
    columns = dict(zip(names, map(list, zip(*map(_cells, rows), strict=True)), strict=True))
    corrected = {name for name, cells in columns.items() if any(cell.by_person for cell in cells)}
    kept = {
        name: [cell.level if cell.by_person or name not in corrected else None for cell in cells]
        for name, cells in columns.items()
    }
    grounds = {name: _grounds(cells) for name, cells in columns.items()}
    for name, (level, reason) in _derived(columns, kept, corrected).items():
        kept[name] = [level] * len(rows)
        grounds[name] = Grounds("derived", reason)
    return tuple(zip(*kept.values(), strict=True)), grounds


def _cells(row: Row) -> list[_Cell]:
    proposals = list(map(_PROPOSAL.match, row.remarks))
    # Workbooks from before version 0.3 do not say what was proposed, but they name a machine as such.
    all_proposed = is_machine(row.rater) and not any(proposals)
    cells = []
    for level, remark, proposal in zip(row.levels, row.remarks, proposals, strict=True):
        lines = tuple(filter(None, map(str.strip, remark[proposal.end() if proposal else 0 :].splitlines())))
        if not proposal:
            cells.append(_Cell(level, level is not None and not all_proposed, quotes=lines))
            continue
        proposed = (
            None
            if proposal[1] == "unknown"
            else NOT_APPLICABLE
            if proposal[1] == "n/a"
            else float(proposal[1])
        )
        cells.append(_Cell(level, level != proposed, bool(proposal[2]), proposal[3].strip(), lines))
    return cells


def _grounds(cells: list[_Cell]) -> Grounds:
    """The reason for a proposal does not hold for the level that replaced it."""
    by_person = [cell for cell in cells if cell.by_person]
    quotes = tuple(dict.fromkeys(quote for cell in [*by_person, *cells] for quote in cell.quotes))
    return Grounds("person", "", quotes) if by_person else Grounds("proposal", cells[0].reason, quotes)


def _derived(
    columns: dict[str, list[_Cell]], kept: dict[str, list[float | None]], corrected: set[str]
) -> dict[str, tuple[float | None, str]]:
    """`readme` and `model`, where their proposals rested on a `code` or `training` that was corrected."""
    code, training = (mean_level(kept.get(name, ())) for name in ("code", "training"))
    by_code: tuple[float | None, str] = (None, "Only the artifact can show it.")
    if code in (0, NOT_APPLICABLE):
        by_code = (code, "There is no code that could hold it.")
    open_names = columns.keys() - corrected
    follows = {name for name in open_names if any(cell.derived for cell in columns[name])}
    levels = {}
    if "readme" in follows and "code" in corrected:
        levels["readme"] = by_code
    if "model" in open_names and not corrected.isdisjoint(("code", "training")):
        if training == NOT_APPLICABLE and (mean_level(kept["model"]) or 0) <= 0:
            levels["model"] = (NOT_APPLICABLE, "No model is trained, so there are no weights to share.")
        elif "model" in follows:
            levels["model"] = by_code
    return levels
