"""What a report shows about one item of a review, and what it would ask of the authors."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct

from reprolens.model.inventory import Input
from reprolens.model.location import place
from reprolens.model.report import Report
from reprolens.reports.answers import need_text, not_read, typed, verdict
from reprolens.reports.causes import causes_of
from reprolens.reports.document import Text, code, joined, plain
from reprolens.reports.review.changes import Change, to_make_it_run, to_match_results, worth_mending
from reprolens.reports.wording import PORTABILITY, listed, sentence, where, words
from reprolens.text import plural
from reprolens.version import __version__

type Status = Literal["unmet", "partly", "unknown", "met", "not_applicable"]
_ARCHIVES = ("zenodo", "figshare", "dataverse", "dryad", "software-heritage")
_SHOWN = 5
_WORDS_OF_A_SECTION = 5


class Evidence(Struct, frozen=True):
    """`changes` are as pressing as the item says; `suggestions` are never required."""

    status: Status
    lines: Sequence[Text]
    changes: Sequence[Change] = ()
    suggestions: Sequence[Change] = ()


_NOT_RECORDED = Evidence("unknown", ["The report was saved by a version that did not record this."])


def _is_old(report: Report) -> bool:
    return report.tool.version != __version__ and report.tool.version.startswith(("0.1.", "0.2."))


def _first(lines: Sequence[Text], most: int = _SHOWN) -> list[Text]:
    return list(lines) if len(lines) <= most + 1 else [*lines[:most], f"And {len(lines) - most:,} more."]


def _paths(paths: Sequence[str]) -> Text:
    rest = f" and {len(paths) - _SHOWN:,} more" if paths[_SHOWN:] else ""
    return joined([code(path) for path in paths[:_SHOWN]]), rest


def of_metric(report: Report, name: str, at_least: float) -> Evidence:
    if not (metric := report.readiness.metrics.get(name)):
        return Evidence("unknown", [f"The report has no metric {name}."])
    seen = list(dict.fromkeys(metric.evidence))
    lines = [
        (code(where(item)), ": ", sentence(item.message))
        if item.path
        else sentence(item.message[:1].upper() + item.message[1:])
        for item in seen[:_SHOWN]
    ]
    if metric.score is None or metric.status == "not_applicable":
        return Evidence("unknown" if metric.score is None else "not_applicable", lines)
    advice = [metric.advice.text] if metric.advice else []
    if metric.score >= at_least and metric.category == PORTABILITY and report.forecast.not_read:
        return Evidence("met" if report.forecast.covers_plan else "unknown", [*lines, not_read(report)])
    if metric.score >= at_least:
        return Evidence("met", lines)
    return Evidence("partly", lines, suggestions=advice) if metric.score else Evidence("unmet", lines, advice)


def of_rule(report: Report, rule: str) -> Evidence:
    causes = causes_of(report)
    found = [item for item in (*causes.on_plan, *causes.elsewhere) if item.source == rule]
    if found:
        lines = [(code(item.place), ": ", item.message) for item in found]
        return Evidence("unmet", _first(lines), [(code(item.place), ": ", item.fix) for item in found])
    if not report.forecast.covers_plan:
        return Evidence("unknown", [not_read(report) or "No code to run was found."])
    return Evidence("met", ["Nothing of this kind was found in the code.", not_read(report)])


def of_headings(report: Report, wanted: Sequence[str]) -> Evidence:
    """Whether a section of the README, with some text in it, has one of the words in its heading."""
    pattern = re.compile("|".join(rf"\b{re.escape(word)}" for word in wanted), re.IGNORECASE)
    sections = [item for item in report.inventory.readme if pattern.search(item.heading)]
    lines = [(code(str(item.at)), f": “{item.heading}”, {plural(item.words, 'word')}.") for item in sections]
    if any(item.words >= _WORDS_OF_A_SECTION for item in sections):
        return Evidence("met", _first(lines, 3))
    if not report.inventory.readme:
        return _readme(report)
    return Evidence("unmet", lines or ["No heading of the README names it."])


def of_files(report: Report, wanted: Sequence[str]) -> Evidence:
    """A name proves nothing, so this only tells the reviewer where to look."""
    commands = map(typed, (*report.inventory.steps, *report.inventory.incomplete))
    found = [command for command in commands if any(word.lower() in command.lower() for word in wanted)]
    if not found:
        return Evidence(
            "unknown", [f"No step has {' or '.join(f'“{word}”' for word in wanted)} in its name."]
        )
    return Evidence("unknown", _first([("By its name: ", code(command)) for command in found], 3))


def _readme(report: Report) -> Evidence:
    if sections := report.inventory.readme:
        return Evidence("met", [("The README is ", code(sections[0].at.path), ".")])
    if _is_old(report):
        return _NOT_RECORDED
    if unread := [item for item in report.unread if "readme" in item.path.lower()]:
        return Evidence("unknown", [(code(item.path), f" was not read: {item.reason}.") for item in unread])
    return Evidence("unmet", ["No README was found."], ["Add a README."])


def _archive(report: Report) -> Evidence:
    subject = report.subject
    if subject.kind in _ARCHIVES:
        return Evidence(
            "met",
            [(f"It was fetched from {words(subject.kind).replace('-h', ' H')}: ", code(subject.source))],
        )
    held = "a git repository, which its owner can change or delete" if subject.kind == "git" else "a copy"
    change = "If it is not archived yet, deposit this version where it gets a DOI, such as in Zenodo."
    return Evidence(
        "unknown", [f"This review is of {held}. An archived version was not looked for."], (), [change]
    )


def _reuse_file(report: Report, kind: str, change: str) -> Evidence:
    metric = report.readiness.metrics.get("reuse_metadata")
    for item in metric.evidence if metric else ():
        if item.path and item.message.startswith(kind):
            named = (
                f" ({report.licence})"
                if kind == "licence" and report.licence not in (None, item.path)
                else ""
            )
            return Evidence("met", [(f"The {kind} file is ", code(item.path), f"{named}.")])
    said = of_headings(report, {"licence": ["licen"], "citation": ["cit", "bibtex"]}[kind])
    if said.status == "met":
        return Evidence(
            "partly",
            [f"There is no {kind} file, but the README has a section on it.", *said.lines],
            (),
            [change],
        )
    return Evidence("unmet", [f"No {kind} file was found."], [change])


def _licence(report: Report) -> Evidence:
    return _reuse_file(report, "licence", "Add a LICENSE file that says how the code and data may be reused.")


def _citation(report: Report) -> Evidence:
    return _reuse_file(report, "citation", "Add a CITATION.cff file, so that the work can be cited.")


def _steps(report: Report) -> Evidence:
    if _is_old(report):
        return _NOT_RECORDED
    inventory = report.inventory
    documented = sum(step.at is not None for step in inventory.steps)
    inferred = len(inventory.steps) - documented
    change = "In the README, give the exact commands that reproduce the results, in order."
    lines: list[Text] = [f"The documentation gives {plural(documented, 'step')}."] if documented else []
    if inferred:
        lines.append(f"{plural(inferred, 'step')} had to be worked out from the files.")
    if blanks := inventory.incomplete:
        count = plural(len(blanks), "documented command")
        lines.append((f"{count} with a blank to fill in, such as ", code(typed(blanks[0])), "."))
    if documented:
        return Evidence("partly", lines, (), [change]) if inferred else Evidence("met", lines)
    return Evidence("unmet", lines or ["Nothing to run was found."], [change])


def _runs(report: Report) -> Evidence:
    causes = causes_of(report)
    answer = verdict(report, causes)
    statuses: dict[str | None, Status] = {"good": "met", "fair": "partly", "poor": "unmet"}
    status = statuses.get(answer.tone, "unknown") if report.outcome else "unknown"
    lines = [plain(answer.text), *answer.more]
    return Evidence(status, lines, to_make_it_run(report, causes), worth_mending(report, causes))


def _inputs(report: Report) -> Evidence:
    by_status: dict[str, list[Input]] = {}
    for item in report.inventory.inputs:
        by_status.setdefault(item.status, []).append(item)
    titles = {
        "missing": "Read, but not included", "restricted": "Restricted, and not included",
        "downloaded": "Downloaded by the code", "generated": "Made by the code", "shipped": "Included",
    }  # fmt: skip
    lines: list[Text] = [
        (f"{title} ({len(items):,}): ", _paths([item.path for item in items]), ".")
        for status, title in titles.items()
        if (items := by_status.get(status))
    ]
    lines += [need_text(need) for need in report.inventory.needs if need.kind == "data"]
    if not report.forecast.covers_plan:
        lines.append(not_read(report))
    ran = report.outcome is not None and report.outcome.mode == "success"
    if "missing" in by_status and not ran:
        return Evidence("unmet", lines)
    if "restricted" in by_status:
        proxy = "Include a small synthetic stand-in for the restricted data, so that the code can be tried."
        return Evidence("partly", lines, (), [proxy])
    if not by_status:
        lines.insert(0, "No file that the code reads could be identified.")
    return Evidence("met" if by_status and report.forecast.covers_plan else "unknown", lines)


def _needs(report: Report) -> Evidence:
    """They are no fault, so they decide nothing. The need for data stands with the inputs."""
    lines = [need_text(need) for need in report.inventory.needs if need.kind != "data"]
    return Evidence("not_applicable", _first(lines, 8))


def _exhibits(report: Report) -> Evidence:
    exhibits = report.inventory.exhibits
    change = "In the README, list each table and figure of the paper with the program that makes it."
    if not exhibits:
        why = "No table or figure of the paper could be traced to a program."
        return Evidence("unknown", [why], (), [change])
    lines = [
        (f"{item.label}: ", _paths(item.steps) if item.steps else "no program was found", ".")
        for item in exhibits
    ]
    if untraced := [item.label for item in exhibits if not item.steps]:
        status: Status = "partly" if len(untraced) < len(exhibits) else "unknown"
        return Evidence(status, _first(lines, 30), (), [f"Say which program makes {listed(untraced, 8)}."])
    return Evidence("met", _first(lines, 30))


def _results(report: Report) -> Evidence:
    if not (results := report.results) or results.verdict == "not_checked":
        why = results.summary if results else "" if report.outcome else "the code was not run"
        return Evidence("unknown", [sentence(": ".join(filter(None, ["No results were compared", why])))])
    rung = "after repair" if results.rung == "repaired" else "as declared"
    lines: list[Text] = [sentence(f"From the run {rung}: {results.summary}")]
    lines += _first(
        [
            (
                code(place(item.path, item.cell)),
                f" {'differs' if item.status == 'differs' else 'was not made again'}. ",
                sentence(item.detail),
            )
            for item in results.outputs
            if item.status in ("differs", "not_regenerated")
        ],
        10,
    )
    lines += _first(
        [
            (code(place(claim.path, None, claim.line)), f" gives {claim.value}, and the run {claim.found}.")
            for claim in results.claims
            if claim.status == "contradicted"
        ],
        10,
    )
    if unseen := Counter(claim.status for claim in results.claims)["not_found"]:
        lines.append(
            f"{plural(unseen, 'reported number')} could not be matched to anything in the run's output."
        )
    statuses: dict[str, Status] = {"reproduced": "met", "partly": "partly", "differs": "unmet"}
    return Evidence(statuses[results.verdict], lines, to_match_results(results))


def _determinism(report: Report) -> Evidence:
    for outcome in filter(None, (report.repaired.outcome if report.repaired else None, report.outcome)):
        probe = outcome.probes.get("determinism")
        if probe is None or probe.score is None:
            continue
        if probe.score >= 100:
            return Evidence("met", ["Repeated runs gave the same output."])
        paths = _paths(
            list(dict.fromkeys(item.path for item in outcome.differences if item.against == "rerun"))
        )
        change = "Fix the random seeds, or say how far results may vary between runs: ", paths, " changed."
        return Evidence("unmet", [("Output changed between runs: ", paths, ".")], (), [change])
    return Evidence("not_applicable", [])


def _personal_data(report: Report) -> Evidence:
    if not (columns := report.personal_data):
        return Evidence(
            "unknown", ["No column that looks like a direct identifier was seen. That is not proof."]
        )
    lines = [
        (code(item.path), ": column ", code(item.column), f" ({item.kind.replace('_', ' ')}).")
        for item in columns
    ]
    files = _paths(list(dict.fromkeys(item.path for item in columns)))
    change = (
        "Remove the columns that may identify people from ",
        files,
        ", or confirm that they may be published.",
    )
    return Evidence("unmet", _first(lines, 10), [change])


def _weights(report: Report) -> Evidence:
    if weights := report.inventory.weights:
        return Evidence("met", [("Trained weights: ", _paths(weights), ".")])
    if _is_old(report):
        return _NOT_RECORDED
    change = "If the work trains a model, release its weights or link to them."
    return Evidence("unmet", ["No trained weights are included or linked."], [change])


SOURCES: dict[str, Callable[[Report], Evidence]] = {
    "archive": _archive,
    "readme": _readme,
    "licence": _licence,
    "citation": _citation,
    "steps": _steps,
    "runs": _runs,
    "inputs": _inputs,
    "needs": _needs,
    "exhibits": _exhibits,
    "results": _results,
    "determinism": _determinism,
    "personal_data": _personal_data,
    "weights": _weights,
}
