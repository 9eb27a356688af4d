"""The artifact report. Without `verbose`, lists are cut so that it fits a pull request comment."""

from collections.abc import Iterator, Sequence

from reprolens.model.blockers import Blocker
from reprolens.model.inventory import Inventory
from reprolens.model.location import place
from reprolens.model.outcome import Outcome
from reprolens.model.paper import PaperReport
from reprolens.model.readiness import Readiness
from reprolens.model.repair import Repaired
from reprolens.model.report import Report
from reprolens.reports import wording
from reprolens.reports.markdown.syntax import bullets, code, document, fenced, table, text
from reprolens.reports.paper_wording import quote_place, score_span

_LIST_LENGTH = 10
_TOP_FIXES = 5


def to_markdown(report: Report, verbose: bool = False) -> str:
    limit = None if verbose else _LIST_LENGTH
    blocks = [
        f"## Reproducibility of {code(wording.title(report))}",
        _summary(report),
        wording.READINESS_IS_NOT_PROOF,
        *_blockers(report, limit),
        *(_outcome(report.outcome, "Outcome", limit) if report.outcome else ()),
        *(_repaired(report.repaired, limit) if report.repaired else ()),
        *_readiness(report.readiness, verbose),
        *_inventory(report.inventory, limit),
        *(_paper(report.paper) if report.paper else ()),
    ]
    if report.unread:
        entries = [f"{code(item.path)}: {text(item.reason)}" for item in report.unread]
        blocks += ["### Not read", _cut(entries, limit)]
    commit = f", commit {report.subject.commit}" if report.subject.commit else ""
    return document([*blocks, f"*{text(wording.rubric_line(report) + commit)}*"])


def _cut(entries: Sequence[str], limit: int | None) -> str:
    shown = entries[:limit]
    return bullets(
        [*shown, f"and {len(entries) - len(shown):,} more"] if len(shown) < len(entries) else shown
    )


def _summary(report: Report) -> str:
    outcome = report.outcome
    ran = "Not run"
    if outcome:
        score = "" if outcome.score is None else f"**{outcome.score:.1f}** / 100: "
        ran = score + wording.MODES[outcome.mode]
    rows = [
        ("What will break?", wording.blocker_count(report).capitalize()),
        ("How well is it prepared? (readiness)", f"**{report.readiness.score:.1f}** / 100"),
        ("What happened when it ran? (outcome)", ran),
    ]
    if report.composite.alpha:
        blend = f"{report.composite.score:.1f} / 100, with the outcome weighing {report.composite.alpha:.0%}"
        rows.append(("Both together (composite)", blend))
    if report.paper:
        rows.append(("Does the paper give enough?", report.paper.verdict.replace("_", " ").capitalize()))
    return table(("Question", "Answer"), rows)


def _blockers(report: Report, limit: int | None) -> Iterator[str]:
    yield "### Blockers"
    yield f"{wording.forecast_sentence(report)} {text(wording.forecast_caveat(report))}"
    ordered = wording.blockers_by_urgency(report)
    in_full = [blocker for blocker in ordered if blocker.waived is None][:limit]
    for blocker in in_full:
        yield f"**{blocker.rule}** at {code(wording.where(blocker))} ({blocker.confidence} confidence)"
        yield text(blocker.message)
        yield fenced(blocker.excerpt) if blocker.excerpt else ""
        yield f"*Fix:* {text(blocker.fix)}"
    yield _cut([_in_brief(blocker) for blocker in ordered[len(in_full) :]], limit)


def _in_brief(blocker: Blocker) -> str:
    about = text(blocker.message) if blocker.waived is None else f"waived: {text(blocker.waived)}"
    return f"**{blocker.rule}** at {code(wording.where(blocker))}: {about}"


def _readiness(readiness: Readiness, verbose: bool) -> Iterator[str]:
    yield "### Readiness"
    rows = [
        (text(item.name), f"{item.score:.0f}", f"{item.weight:.0%}", f"{item.points:.1f}")
        for item in readiness.categories.values()
    ]
    rows += [
        (f"Penalty: {text(item.reason)}", "", "", f"-{item.points:.1f}") for item in readiness.penalty_details
    ]
    total = "**Readiness**" + (" (held at 0)" if readiness.unclamped < 0 else "")
    rows.append((total, "", "", f"**{readiness.score:.1f}**"))
    yield table(("Category", "Score", "Weight", "Points"), rows, numeric=(1, 2, 3))
    if fixes := readiness.fixes[: None if verbose else _TOP_FIXES]:
        yield table(("Gain", "Fix"), [(f"{fix.gain:+.1f}", text(fix.text)) for fix in fixes], numeric=(0,))
    if verbose:
        for name, metric in readiness.metrics.items():
            yield f"**{text(name)}**: {wording.metric_score(metric)}"
            yield bullets(
                (f"{code(wording.where(item))}: " if item.path else "") + text(item.message)
                for item in metric.evidence
            )


def _inventory(inventory: Inventory, limit: int | None) -> Iterator[str]:
    if inventory.steps:
        yield "### What to run, in order"
        yield _cut([f"{code(step.path)}: {text(step.reason)}" for step in inventory.steps], limit)
    if inventory.inputs:
        yield "### Inputs"
        missing_first = sorted(inventory.inputs, key=lambda item: item.status != "missing")
        yield _cut(
            [f"{code(item.path)}: {text(wording.input_status(item))}" for item in missing_first], limit
        )


def _outcome(outcome: Outcome, title: str, limit: int | None) -> Iterator[str]:
    yield f"### {title}"
    yield text(outcome.reason)
    rows = [
        (text(name), "not measured" if probe.score is None else f"{probe.score:.0f}", text(probe.detail))
        for name, probe in outcome.probes.items()
    ]
    yield table(("Probe", "Score", "Detail"), rows, numeric=(1,))
    entries = [
        (f"{code(wording.where(item))}: " if item.path else "")
        + text(f"{item.error}: {item.message} {item.hint}".rstrip())
        for item in outcome.failures
    ]
    entries += [
        f"{code(place(item.path, item.cell))} gave {code(item.found)}, where "
        f"{'the first run gave' if item.against == 'rerun' else 'the notebook holds'} {code(item.expected)}"
        for item in outcome.differences
    ]
    yield _cut(entries, limit)


def _repaired(repaired: Repaired, limit: int | None) -> Iterator[str]:
    if repaired.outcome:
        title = f"After repairs: {wording.MODES[repaired.outcome.mode]}"
        yield from _outcome(repaired.outcome, title, limit)
    else:
        yield "### Nothing to repair"
    entries = [f"{text(repair.message)} ({repair.proof.replace('-', ' ')})" for repair in repaired.repairs]
    yield _cut([*entries, *(f"For the author: {text(request.message)}" for request in repaired.left)], limit)


def _paper(paper: PaperReport) -> Iterator[str]:
    yield "### Paper"
    yield f"WSM {score_span(paper.wsm)}, TOPSIS {score_span(paper.topsis)}; ready above {paper.threshold:g}."
    rows = []
    for name, criterion in paper.criteria.items():
        level = "unknown" if criterion.level is None else f"{criterion.level:g} of {criterion.max}"
        quotes = (f" “{text(item.quote)}” ({text(quote_place(item))})" for item in criterion.evidence[:1])
        rows.append((text(name), level, text(criterion.reason) + "".join(quotes)))
    yield table(("Criterion", "Level", "Evidence"), rows)
    yield bullets(f"**Check:** {text(flag.message)}" for flag in paper.flags)
