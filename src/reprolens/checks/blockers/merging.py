"""Makes one blocker of the findings that share a cause, and puts the blockers in order."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple, get_args

from msgspec.structs import replace

from reprolens.checks.blockers.analysis.imports import loaded_by
from reprolens.checks.blockers.forecast import Threat
from reprolens.checks.blockers.rule import Rule
from reprolens.checks.blockers.timeline import Moment, timeline
from reprolens.facts.artifact import Facts
from reprolens.facts.finding import Finding
from reprolens.facts.shared import shared
from reprolens.model.blockers import Blocker, Confidence
from reprolens.model.location import Location
from reprolens.readers.literals import redact

_RANK = {confidence: rank for rank, confidence in enumerate(get_args(Confidence))}
_MANY = 4
_LONGEST_EXCERPT = 200
_LONGEST_LINE = 10_000


class Cause(NamedTuple):
    rule: Rule
    findings: list[Finding]
    """The one that is shown comes first."""
    threat: Threat


def causes_of(facts: Facts, rules: Iterable[Rule]) -> list[Cause]:
    """Those on the plan in the order in which a run meets them, and then the others, surest first."""
    causes = []
    for rule in rules:
        groups: dict[str, list[Finding]] = defaultdict(list)
        for finding in rule.find(facts):
            groups[finding.cause or f"{finding.kind} {finding.subject}"].append(finding)
        causes += [_cause(facts, rule, findings) for findings in _by_statement(groups.values())]
    return sorted(causes, key=lambda cause: _precedence(cause.findings[0], cause.threat.moment))


def _by_statement(groups: Iterable[list[Finding]]) -> Iterator[list[Finding]]:
    """One statement that fails for many values, as in a loop, is one cause."""
    alike: dict[tuple[Location, str], list[list[Finding]]] = defaultdict(list)
    for findings in groups:
        alike[findings[0].at, findings[0].kind].append(findings)
    for found in alike.values():
        first = found[0][0]
        if len(found) < _MANY or first.fix_in:
            yield from found
        else:
            message = f"{first.message} The same goes for {len(found) - 1:,} more here."
            yield [replace(first, message=message), *(it for each in found for it in each if it is not first)]


def _cause(facts: Facts, rule: Rule, findings: list[Finding]) -> Cause:
    installs, parses = rule.mode == "install_dep", rule.id == "syntax-error"
    timed = [(it, timeline(facts).moment_of(it, installs=installs, parses=parses)) for it in findings]
    timed.sort(key=lambda pair: _precedence(*pair))
    first, moment = timed[0]
    if installs:
        moment = None if first.at.cell else moment  # A notebook carries on after an install line that fails.
        is_main = moment is not None
    elif in_notebooks := _in_notebooks(facts):
        is_main = any((item.via or item.at).path in in_notebooks for item in findings if _is_met(item))
    else:
        is_main = moment is not None
    threat = Threat(rule.id, rule.mode, first.kind, first.confidence, moment, is_main)
    return Cause(rule, [finding for finding, _ in timed], threat)


@shared
def _in_notebooks(facts: Facts) -> set[str]:
    """The Jupyter notebooks, and the files that they load."""
    notebooks = [
        s for s in facts.scripts if s.notebook and s.notebook.code_cells and s.path.endswith(".ipynb")
    ]
    found = {script.path for script in notebooks}
    for notebook in notebooks:
        found.update(loaded_by(facts, notebook, found))
    return found


def _is_met(finding: Finding) -> bool:
    """A finding with `via` belongs to a run of that file itself, and not to a notebook that loads it."""
    return finding.via is None or finding.via.cell is not None


def _order(at: Location) -> tuple[str, int, int]:
    return at.path, at.cell or 0, at.line or 0


def _precedence(finding: Finding, moment: Moment | None) -> tuple[object, ...]:
    is_doubt = finding.confidence == "low"
    return is_doubt, moment is None, moment or (), _RANK[finding.confidence], _order(finding.at)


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
            on_plan=threat.moment is not None,
            repeats=tuple(sorted({other.at for other in others} - {first.at}, key=_order)),
            waived=_waiver(facts, rule, [first, *others]),
        )
        for rule, (first, *others), threat in causes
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
