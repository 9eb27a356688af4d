"""W3C PROV-O in JSON-LD: who scored what, with which rubric, from which files."""

import hashlib
import uuid
from datetime import UTC, datetime
from typing import Any

import msgspec

from reprolens.model.report import Report
from reprolens.reports.answers import answers, as_sentences, not_read
from reprolens.reports.causes import causes_of
from reprolens.reports.json import to_json

# Inline, so that an archive can expand the record with no network.
_CONTEXT = {
    "prov": "http://www.w3.org/ns/prov#",
    "schema": "https://schema.org/",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "prov:endedAtTime": {"@type": "xsd:dateTime"},
    **{
        f"prov:{name}": {"@type": "@id"}
        for name in ("agent", "hadPlan", "used", "wasAssociatedWith", "wasAttributedTo", "wasDerivedFrom",
                     "wasGeneratedBy")
    },
}  # fmt: skip


def to_prov(report: Report) -> str:
    ended = datetime.now(UTC).isoformat(timespec="seconds")
    fingerprint = hashlib.sha256(msgspec.json.encode(report)).hexdigest()
    tool, rubric = _id("tool", report.tool.version), _id("rubric", report.rubric.sha256)
    artifact, activity = _id("artifact", fingerprint), _id("scoring", fingerprint, ended)
    subject = report.subject
    graph: list[dict[str, Any]] = [
        _node(tool, ["prov:Agent", "prov:SoftwareAgent"], name=report.tool.name, version=report.tool.version),
        _node(rubric, ["prov:Entity", "prov:Plan"], **msgspec.structs.asdict(report.rubric)),
        _node(
            artifact,
            ["prov:Entity", "prov:Collection"],
            name=subject.source,
            version=subject.commit,
            identifier=subject.checksum,
            dateModified=subject.date,
        )
        | {
            "prov:hadMember": [
                _node(_id("file", fingerprint, path), ["prov:Entity"], name=path, sha256=digest)
                for path, digest in _files(report).items()
            ]
        },
        _node(activity, ["prov:Activity"], name="reprolens run" if report.outcome else "reprolens check")
        | {
            "prov:endedAtTime": ended,
            "prov:used": [artifact, rubric],
            "prov:wasAssociatedWith": tool,
            "prov:qualifiedAssociation": {
                "@type": "prov:Association",
                "prov:agent": tool,
                "prov:hadPlan": rubric,
            },
        },
        _node(
            _id("report", fingerprint, ended),
            ["prov:Entity"],
            name="Report",
            description=" ".join(map(as_sentences, answers(report, causes_of(report)))),
            variableMeasured=_scores(report),
        )
        | {"prov:wasGeneratedBy": activity, "prov:wasAttributedTo": tool, "prov:wasDerivedFrom": artifact},
    ]
    return to_json({"@context": _CONTEXT, "@graph": graph})


def _id(*parts: str) -> str:
    return uuid.uuid5(uuid.NAMESPACE_URL, "/".join(("reprolens", *parts))).urn


def _node(identifier: str, types: list[str], /, **properties: object) -> dict[str, Any]:
    described = {f"schema:{name}": value for name, value in properties.items() if value is not None}
    return {"@id": identifier, "@type": types, **described}


def _files(report: Report) -> dict[str, str | None]:
    """The files read; for a report without digests, those that it cites."""
    cited = {
        item.path for metric in report.readiness.metrics.values() for item in metric.evidence if item.path
    }
    cited |= {blocker.path for blocker in report.blockers}
    return {path: report.digests.get(path) for path in report.digests or sorted(cited)}


def _scores(report: Report) -> list[dict[str, object]]:
    is_unknown = report.forecast.mode == "unknown"
    values = {
        "readiness": report.readiness.score,
        "readiness before penalties": report.readiness.before_penalties,
        "forecast": report.forecast.mode,
        "not covered": not_read(report) or None,
        "blockers": len(report.blockers) or (None if is_unknown else 0),
        "risk": report.forecast.known_risk,
        "unread files": len(report.unread),
        "outcome": report.outcome and report.outcome.score,
        "outcome mode": report.outcome and report.outcome.mode,
        "results": report.results and report.results.verdict,
        "composite": report.outcome and report.composite.score,
        "paper verdict": report.paper and report.paper.verdict,
    }
    return [
        {"@type": "schema:PropertyValue", "schema:name": name, "schema:value": value}
        for name, value in values.items()
        if value is not None
    ]
