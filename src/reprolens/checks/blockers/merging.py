"""Makes one blocker of the findings that share a cause, and puts the blockers in order."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple, get_args

from reprolens.checks.blockers.analysis.imports import loaded_by
from reprolens.checks.blockers.forecast import Hit, Threat
from reprolens.checks.blockers.rule import Rule
from reprolens.facts.artifact import Facts
from reprolens.facts.finding import Finding
from reprolens.facts.shared import shared
from reprolens.model.blockers import Blocker, Confidence
from reprolens.model.location import Location
from reprolens.readers.literals import redact

_RANK = {confidence: rank for rank, confidence in enumerate(get_args(Confidence))}
_LONGEST_EXCERPT = 200
_LONGEST_LINE = 10_000


class Cause(NamedTuple):
    rule: Rule
    findings: list[Finding]
    """The one that is shown comes first."""
    threat: Threat


@shared
def _main_runs(facts: Facts) -> dict[str, list[Location | None]]:
    """For each file that a notebook loads, the first notebook's statement that does. None stands for itself.

    Without notebooks, every script counts as a run of its own.
    """
    notebooks = [script for script in facts.scripts if script.notebook and script.notebook.code_cells]
    notebooks = [script for script in notebooks if script.language == "python"] or notebooks
    runs: dict[str, list[Location | None]] = {script.path: [None] for script in notebooks or facts.scripts}
    runs |= {unread.path: [None] for unread in facts.unread if unread.path.endswith(".ipynb")}
    loaded: dict[str, Location] = {}
    for notebook in notebooks:
        loaded |= loaded_by(facts, notebook, loaded)
    for path, at in loaded.items():
        runs.setdefault(path, []).append(at)
    return runs


def _stops(facts: Facts, rule: Rule, finding: Finding) -> list[Location]:
    """Where it stops the main runs."""
    if rule.mode == "install_dep":
        # A notebook carries on after an install line that fails.
        return [finding.at] if finding.at.cell is None else []
    at, runs = finding.via or finding.at, _main_runs(facts)
    if finding.via:
        return [at] if None in runs.get(at.path, ()) else []
    return [place or at for place in runs.get(at.path, ())]


def causes_of(facts: Facts, rules: Iterable[Rule]) -> list[Cause]:
    """Surest first, and among those what stops the installation or a notebook first."""
    causes = []
    for rule in rules:
        groups: dict[str, list[Finding]] = defaultdict(list)
        for finding in rule.find(facts):
            groups[finding.cause or f"{finding.kind} {finding.subject}"].append(finding)
        causes += [_cause(facts, rule, findings) for findings in groups.values()]
    return sorted(causes, key=_importance)


def _cause(facts: Facts, rule: Rule, findings: list[Finding]) -> Cause:
    stopping = [(finding, _stops(facts, rule, finding)) for finding in findings]
    stopping.sort(key=lambda pair: (_RANK[pair[0].confidence], not pair[1], _order(pair[0].at)))
    earliest: dict[tuple[str, Confidence], Hit] = {}
    for item, places in stopping:
        if places:
            hit = Hit(min(map(_order, places)), item.kind, item.confidence)
            earliest[hit.kind, hit.confidence] = min(hit, earliest.get((hit.kind, hit.confidence), hit))
    first = stopping[0][0]
    threat = Threat(rule.id, rule.mode, first.kind, first.confidence, tuple(earliest.values()))
    return Cause(rule, [finding for finding, _ in stopping], threat)


def _order(at: Location) -> tuple[str, int, int]:
    return at.path, at.cell or 0, at.line or 0


def _importance(cause: Cause) -> tuple[object, ...]:
    first = cause.findings[0]
    is_later = cause.rule.mode != "install_dep"
    return _RANK[first.confidence], first.kind == "common", not cause.threat.hits, is_later, _order(first.at)


def as_blockers(facts: Facts, causes: list[Cause]) -> tuple[Blocker, ...]:
    scripts = facts.script_at
    secrets = frozenset(secret.value for script in facts.scripts for secret in script.secrets)

    @cache
    def lines_of(path: str, cell: int | None) -> list[str]:
        return scripts[path].text.get(cell, "").split("\n") if path in scripts else []

    def excerpt(at: Location) -> str:
        lines, number = lines_of(at.path, at.cell), at.line or 0
        line = lines[number - 1][:_LONGEST_LINE].strip() if 0 < number <= len(lines) else ""
        # Whole secrets are hidden in every result, but cutting the line could leave half of one.
        return redact(line, secrets if len(line) > _LONGEST_EXCERPT else ())[:_LONGEST_EXCERPT]

    return tuple(
        Blocker(
            rule=rule.id,
            mode=rule.mode,
            subject=first.subject,
            path=first.at.path,
            cell=first.at.cell,
            line=first.at.line,
            confidence=first.confidence,
            message=first.message,
            fix=first.fix,
            kind=first.kind,
            excerpt=first.excerpt or excerpt(first.at),
            replacement=first.replacement,
            fix_in=first.fix_in,
            repeats=tuple(sorted({other.at for other in others} - {first.at}, key=_order)),
            waived=_waiver(facts, rule, [first, *others]),
        )
        for rule, (first, *others), _ in causes
    )


def _waiver(facts: Facts, rule: Rule, findings: list[Finding]) -> str | None:
    """A blocker is waived only if each of its places is."""
    waivers = [waiver for waiver in facts.waivers if waiver.rule == rule.id]
    reasons = []
    for finding in findings:
        covering = (w.reason for w in waivers if w.covers(rule.id, finding.subject, finding.at.path))
        if (reason := next(covering, None)) is None:
            return None
        reasons.append(reason)
    return reasons[0]
