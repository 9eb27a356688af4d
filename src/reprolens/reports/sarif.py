"""Blockers as SARIF 2.1.0, for code scanning."""

import hashlib
import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import quote

from reprolens.checks.blockers import RULES
from reprolens.model.blockers import Blocker
from reprolens.model.location import Location
from reprolens.model.report import Report
from reprolens.reports.answers import answers, as_sentences, not_read
from reprolens.reports.causes import causes_of
from reprolens.reports.json import to_json
from reprolens.text import printable

_LEVELS = {"high": "error", "medium": "warning", "low": "note"}
# GitHub refuses a whole log with more results, and shows no more locations.
_MAX_RESULTS, _MAX_RELATED = 25_000, 100


def to_sarif(report: Report) -> str:
    folder = _folder_in_repository(report.subject.source)
    # Left out, not marked as suppressed: GitHub ignores that mark, and would open an alert for each.
    active = [blocker for blocker in report.blockers if blocker.waived is None]
    active.sort(key=lambda blocker: (not blocker.likely, not blocker.on_plan))
    is_unknown = report.forecast.mode == "unknown"
    rules = [
        {
            "id": rule.id,
            "shortDescription": {"text": rule.summary},
            "fullDescription": {"text": rule.summary},
            "help": {"text": rule.doc, "markdown": rule.doc},
            "properties": {"tags": ["reproducibility", rule.mode]},
        }
        for rule in RULES.values()
    ]
    unread: list[dict[str, Any]] = [
        {
            "level": "warning",
            "message": _message(item.reason),
            "locations": [_location(Location(item.path), folder)],
        }
        for item in report.unread
    ]
    if is_unknown or report.forecast.not_read:
        said = f"This is no all-clear. {not_read(report) or 'No code to run was found.'}"
        unread.insert(0, {"level": "error" if is_unknown else "warning", "message": _message(said)})
    run = {
        "tool": {
            "driver": {"name": report.tool.name, "semanticVersion": report.tool.version, "rules": rules}
        },
        "invocations": [{"executionSuccessful": not is_unknown, "toolExecutionNotifications": unread}],
        "results": [_result(blocker, folder) for blocker in active[:_MAX_RESULTS]],
        "properties": {
            "answers": list(map(as_sentences, answers(report, causes_of(report)))),
            "forecast": report.forecast.mode,
            "readiness": report.readiness.score,
            "blockers": len(active),
            "risk": report.forecast.known_risk,
            "results": report.results and report.results.verdict,
            "outcome": report.outcome.score if report.outcome else None,
            "rubric": report.rubric,
        },
    }
    return to_json(
        {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    )


def _folder_in_repository(source: str) -> Path:
    """Code scanning counts paths from the repository's root, and the artifact may be a folder below it."""
    if not os.path.isdir(source):
        return Path()
    folder = Path(source).resolve()
    root = next((above for above in (folder, *folder.parents) if (above / ".git").exists()), folder)
    return folder.relative_to(root)


def _result(blocker: Blocker, folder: Path) -> dict[str, Any]:
    in_cell = f"Cell {blocker.cell}" + (f", line {blocker.line}: " if blocker.line else ": ")
    cause = hashlib.sha256("\0".join((blocker.rule, blocker.path, blocker.subject)).encode()).hexdigest()
    # GitHub tells alerts apart by a hash of their line, which is one line for all those in a notebook.
    own_hash = {"primaryLocationLineHash": f"{cause[:16]}:1"} if blocker.cell else {}
    return {
        "ruleId": blocker.rule,
        "level": _LEVELS[blocker.confidence],
        "message": _message(f"{in_cell if blocker.cell else ''}{blocker.message} Fix: {blocker.fix}"),
        "locations": [_location(Location(blocker.path, blocker.cell, blocker.line), folder)],
        "relatedLocations": [
            {"id": number, **_location(place, folder)}
            for number, place in enumerate(blocker.repeats[:_MAX_RELATED], 1)
        ],
        "partialFingerprints": {"cause/v1": cause, **own_hash},
        "properties": {"mode": blocker.mode, "confidence": blocker.confidence, "on_plan": blocker.on_plan},
    }


def _message(text: str) -> dict[str, str]:
    """In SARIF, brackets make links and braces make placeholders."""
    escaped = re.sub(r"[\[\]\\]", r"\\\g<0>", printable(text))
    return {"text": escaped.replace("{", "{{").replace("}", "}}")}


def _location(place: Location, folder: Path) -> dict[str, Any]:
    # A line within a cell is no line of the notebook's JSON, so a cell is a logical location.
    line = 1 if place.cell else place.line or 1
    location: dict[str, Any] = {
        "physicalLocation": {
            "artifactLocation": {"uri": quote((folder / place.path).as_posix()), "uriBaseId": "%SRCROOT%"},
            "region": {"startLine": line},
        }
    }
    if place.cell:
        location["logicalLocations"] = [{"name": f"cell {place.cell}", "fullyQualifiedName": str(place)}]
    return location
