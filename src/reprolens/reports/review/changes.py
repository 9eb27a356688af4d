"""What a review asks of the authors so that the code runs and its results come out."""

from collections.abc import Sequence

from reprolens.model.location import place
from reprolens.model.outcome import Outcome
from reprolens.model.repair import Repair, Repaired, Request
from reprolens.model.report import Report
from reprolens.model.results import Results
from reprolens.reports.answers import failure_text, first_failure, fix_for, is_about
from reprolens.reports.causes import Causes
from reprolens.reports.document import Finding, Text, code, joined
from reprolens.reports.wording import listed, where
from reprolens.text import plural

type Change = Text
_MOST = 10
_PINS = ("pin-versions", "declare-python")


def to_make_it_run(report: Report, causes: Causes) -> list[Change]:
    """What a run showed to be needed. Where no run reached the end, the surest blockers too."""
    repaired = report.repaired or Repaired(outcome=None)
    proved = [item for item in repaired.repairs if item.proof == "proved"]
    requests = [item for item in repaired.left if where(item) not in causes.restricted]
    changes = [*_repairs(proved), *(_at(where(item), item.message) for item in requests)]
    if _ended(report):
        return changes
    foreseen = [item for item in _still_to_ask(report, causes, causes.on_plan) if _is_pressing(item, causes)]
    # If the repaired copy was cut short and proved nothing, the failure as declared still stands.
    runs = [repaired.outcome, None if proved else report.outcome]
    failure = next((first_failure(run) for run in runs if run and run.mode != "inconclusive"), None)
    if failure and not any(is_about(failure, item.subject, where(item)) for item in repaired.left):
        fix = fix_for(report, failure)
        # A hint about our own options is for whoever runs it, not for the authors.
        advice = f" {fix}" if fix != failure.hint else ""
        changes.append(("Fix this failure: ", failure_text(failure), "." * bool(advice), advice))
        foreseen = [item for item in foreseen if not is_about(failure, item.subject, item.place) or item.also]
    return changes + _foreseen(foreseen)


def worth_fixing(report: Report, causes: Causes) -> list[Change]:
    """What is less sure to be needed, or did not stop the run."""
    repairs = report.repaired.repairs if report.repaired else ()
    # The items on the environment ask for pins already.
    unproved = [item for item in repairs if item.proof != "proved" and item.kind not in _PINS]
    unsure = [item for item in causes.on_plan if _ended(report) or not _is_pressing(item, causes)]
    return [*_repairs(unproved), *_foreseen(_still_to_ask(report, causes, unsure))]


def to_match_results(results: Results) -> list[Change]:
    differing = [place(item.path, item.cell) for item in results.outputs if item.status == "differs"]
    unmade = [item.path for item in results.outputs if item.status == "not_regenerated"]
    numbers = [
        f"{item.value} (we got {item.found})" for item in results.claims if item.status == "contradicted"
    ]
    asks = {
        "Explain or correct the output that differs from what is shipped": [
            f"`{path}`" for path in differing
        ],
        "Say how these shipped results are made, since the steps did not make them": [
            f"`{path}`" for path in unmade
        ],
        "Explain or correct the reported numbers that came out otherwise": numbers,
    }
    return [f"{ask}: {listed(names, _MOST)}." for ask, names in asks.items() if names]


def _still_to_ask(report: Report, causes: Causes, findings: Sequence[Finding]) -> list[Finding]:
    """Without those that a repair or a request covers, or that the authors cannot help."""
    findings = [item for item in findings if item.place not in causes.restricted]
    if not (repaired := report.repaired):
        return list(findings)
    items: list[Repair | Request] = [*repaired.repairs, *repaired.left]
    asked = {key for item in items for key in (item.subject, where(item)) if key}
    adds_packages = any(item.kind == "add-package" for item in repaired.repairs)
    return [
        item
        for item in findings
        if asked.isdisjoint([item.subject, item.place])
        and not (adds_packages and item.source == "undeclared-import")
    ]


def _ended(report: Report) -> bool:
    last = last_run(report)
    return last is not None and last.mode == "success"


def _is_pressing(finding: Finding, causes: Causes) -> bool:
    return finding.tone == "poor" or finding is causes.first


def last_run(report: Report) -> Outcome | None:
    return (report.repaired and report.repaired.outcome) or report.outcome


def _at(at: str, *text: Text) -> Change:
    return joined([code(at), text], ": ")


def _repairs(repairs: Sequence[Repair]) -> list[Change]:
    packages: dict[str, list[str]] = {}
    for item in repairs:
        if item.kind == "add-package":
            packages.setdefault(item.path, []).append(item.subject)
    added = [("Declare ", listed(names), " in ", code(path), ".") for path, names in packages.items()]
    return [*added, *(_at(where(item), item.message) for item in repairs if item.kind != "add-package")]


def _foreseen(findings: Sequence[Finding]) -> list[Change]:
    changes = [_at(item.place, item.message, " ", item.fix) for item in findings[:_MOST]]
    if rest := findings[_MOST:]:
        places = joined([code(item.place) for item in rest[: 2 * _MOST]])
        changes.append((f"Fix {plural(len(rest), 'more fault')} like these, as at ", places, "."))
    return changes
