"""Blockers as SARIF 2.1.0, for code scanning."""

import hashlib
import re
from typing import Any
from urllib.parse import quote

from reprolens.blockers import RULES
from reprolens.reports.json import to_json
from reprolens.results.blockers import Blocker
from reprolens.results.location import Location
from reprolens.results.report import Report
from reprolens.text import printable

_LEVELS = {"high": "error", "medium": "warning", "low": "note"}
_MAX_RELATED = 100


def to_sarif(report: Report) -> str:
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
    unread = [
        {"level": "warning", "message": _message(item.reason), "locations": [_location(Location(item.path))]}
        for item in report.unread
    ]
    run = {
        "tool": {
            "driver": {"name": report.tool.name, "semanticVersion": report.tool.version, "rules": rules}
        },
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": unread}],
        "results": [_result(blocker) for blocker in report.blockers],
        "properties": {
            "readiness": report.readiness.score,
            "risk": report.forecast.risk,
            "outcome": report.outcome.score if report.outcome else None,
            "rubric": report.rubric,
        },
    }
    return to_json(
        {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    )


def _result(blocker: Blocker) -> dict[str, Any]:
    in_cell = f"Cell {blocker.cell}" + (f", line {blocker.line}: " if blocker.line else ": ")
    identity = "\0".join((blocker.rule, blocker.path, blocker.subject)).encode()
    result: dict[str, Any] = {
        "ruleId": blocker.rule,
        "level": _LEVELS[blocker.confidence],
        "message": _message(f"{in_cell if blocker.cell else ''}{blocker.message} Fix: {blocker.fix}"),
        "locations": [_location(Location(blocker.path, blocker.cell, blocker.line))],
        "relatedLocations": [
            {"id": number, **_location(place)}
            for number, place in enumerate(blocker.repeats[:_MAX_RELATED], 1)
        ],
        "partialFingerprints": {"cause/v1": hashlib.sha256(identity).hexdigest()},
        "properties": {"mode": blocker.mode, "confidence": blocker.confidence},
    }
    if blocker.waived is not None:
        result["suppressions"] = [{"kind": "external", "justification": blocker.waived}]
    return result


def _message(text: str) -> dict[str, str]:
    """In SARIF, brackets make links and braces make placeholders."""
    escaped = re.sub(r"[\[\]\\]", r"\\\g<0>", printable(text))
    return {"text": escaped.replace("{", "{{").replace("}", "}}")}


def _location(place: Location) -> dict[str, Any]:
    # A line within a cell is no line of the notebook's JSON, so a cell is a logical location.
    line = 1 if place.cell else place.line or 1
    location: dict[str, Any] = {
        "physicalLocation": {
            "artifactLocation": {"uri": quote(place.path), "uriBaseId": "%SRCROOT%"},
            "region": {"startLine": line},
        }
    }
    if place.cell:
        location["logicalLocations"] = [{"name": f"cell {place.cell}", "fullyQualifiedName": str(place)}]
    return location
