"""The evidence that a template can name, beside metrics and blocker rules."""

from collections import Counter
from collections.abc import Callable

from reprolens.model.inventory import Input
from reprolens.model.location import place
from reprolens.model.report import Report
from reprolens.reports.answers import need_text, not_read, typed, verdict
from reprolens.reports.causes import causes_of
from reprolens.reports.document import Text, code, plain
from reprolens.reports.review.changes import last_run, to_make_it_run, to_match_results, worth_fixing
from reprolens.reports.review.evidence import (
    NOT_RECORDED,
    Evidence,
    Status,
    first_lines,
    is_old,
    of_headings,
    of_metric,
    of_readme,
    some_paths,
)
from reprolens.reports.wording import listed, sentence, where, words
from reprolens.text import plural

_ABSENT_FILES = ("missing-input", "missing-named-file")
_ARCHIVES = ("zenodo", "figshare", "dataverse", "dryad", "software-heritage")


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
    if is_old(report):
        return NOT_RECORDED
    inventory = report.inventory
    documented = sum(step.at is not None for step in inventory.steps)
    inferred = len(inventory.steps) - documented
    change = "In the README, give the exact commands that reproduce the results, in order."
    lines: list[Text] = [
        f"The documentation gives {plural(documented, 'step') if documented else 'no step'} to run."
    ]
    if inferred:
        lines.append(f"{plural(inferred, 'step')} had to be worked out from the files.")
    if blanks := inventory.incomplete:
        count = plural(len(blanks), "documented command")
        lines.append((f"{count} with a blank to fill in, such as ", code(typed(blanks[0])), "."))
    if documented:
        return Evidence("partly", lines, (), [change]) if inferred else Evidence("met", lines)
    return Evidence("unmet", lines, [change])


def _main_program(report: Report) -> Evidence:
    steps = [step for step in report.inventory.steps if step.role == "analysis"]
    if len(steps) == 1:
        return Evidence("met", [("The analysis is one step: ", code(typed(steps[0])), ".")])
    change = "Add one main program that makes every table and figure with no step by hand."
    return Evidence(
        "unmet" if steps else "unknown",
        [f"The analysis takes {plural(len(steps), 'step')}."],
        [change] * bool(steps),
    )


def _runs(report: Report) -> Evidence:
    causes = causes_of(report)
    answer = verdict(report, causes, for_authors=True)
    statuses: dict[str | None, Status] = {"good": "met", "fair": "partly", "poor": "unmet"}
    status = statuses.get(answer.tone, "unknown") if report.outcome else "unknown"
    lines = [plain(answer.text), *answer.more]
    return Evidence(status, lines, to_make_it_run(report, causes), worth_fixing(report, causes))


def _inputs(report: Report) -> Evidence:
    by_status: dict[str, list[Input]] = {}
    for item in report.inventory.inputs:
        by_status.setdefault(item.status, []).append(item)
    titles = {
        "missing": "Read, but not included", "restricted": "Restricted, and not included",
        "downloaded": "Downloaded by the code", "generated": "Made by the code", "shipped": "Included",
    }  # fmt: skip
    lines: list[Text] = [
        (f"{title} ({len(items):,}): ", some_paths([item.path for item in items]), ".")
        for status, title in titles.items()
        if (items := by_status.get(status))
    ]
    lines += [need_text(need) for need in report.inventory.needs if need.kind == "data"]
    if not report.forecast.covers_plan:
        lines.append(not_read(report))
    causes = causes_of(report)
    absent = [
        item
        for item in causes.on_plan
        if item.source in _ABSENT_FILES and item.place not in causes.restricted
    ]
    if "missing" not in by_status:
        lines += first_lines([(code(item.place), ": ", item.message) for item in absent])
    if (
        not absent
        and any(need.kind == "data" for need in report.inventory.needs)
        and "restricted" not in by_status
    ):
        return Evidence(
            "partly", lines, (), ["Add a script that downloads the data, if their terms allow it."]
        )
    last = last_run(report)
    mode = last.mode if last else None
    if (mode == "missing_data" and "restricted" not in by_status) or (
        mode != "success" and (absent or "missing" in by_status)
    ):
        return Evidence("unmet", lines or ["The run stopped for want of a file."])
    if "restricted" in by_status:
        proxy = "Include a small synthetic stand-in for the restricted data, so that the code can be tried."
        return Evidence("partly", lines, (), [proxy])
    if not by_status:
        lines.insert(0, "No file that the code reads could be identified.")
    return Evidence("met" if by_status and report.forecast.covers_plan else "unknown", lines)


def _paths(report: Report) -> Evidence:
    """The metric reads the code, and the blockers follow paths from configuration files too."""
    found = of_metric(report, "no_absolute_paths", 100)
    lines = [
        (code(where(item)), ": ", item.message)
        for item in report.blockers
        if item.kind == "authors-disk" and item.likely
    ]
    if not lines:
        return found
    change = "Use paths relative to the artifact's folder, or set that folder in one place."
    return Evidence("unmet", first_lines(lines), [change])


def _needs(report: Report) -> Evidence:
    """They are no fault, so they decide nothing. The need for data stands with the inputs."""
    lines = [need_text(need) for need in report.inventory.needs if need.kind != "data"]
    return Evidence("not_applicable", first_lines(lines, 8))


def _exhibits(report: Report) -> Evidence:
    exhibits = report.inventory.exhibits
    change = "In the README, list each table and figure of the paper with the program that makes it."
    if not exhibits:
        why = "No table or figure of the paper could be traced to a program."
        return Evidence("unknown", [why], (), [change])
    lines = [
        (f"{item.label}: ", some_paths(item.steps) if item.steps else "no program was found", ".")
        for item in exhibits
    ]
    if untraced := [item.label for item in exhibits if not item.steps]:
        status: Status = "partly" if len(untraced) < len(exhibits) else "unknown"
        return Evidence(
            status, first_lines(lines, 30), (), [f"Say which program makes {listed(untraced, 8)}."]
        )
    return Evidence("met", first_lines(lines, 30))


def _results(report: Report) -> Evidence:
    if not (results := report.results) or results.verdict == "not_checked":
        why = results.summary if results else "" if report.outcome else "the code was not run"
        return Evidence("unknown", [sentence(": ".join(filter(None, ["No results were compared", why])))])
    rung = "after repair" if results.rung == "repaired" else "as declared"
    lines: list[Text] = [sentence(f"From the run {rung}: {results.summary}")]
    lines += first_lines(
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
    lines += first_lines(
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
        paths = some_paths(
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
    files = some_paths(list(dict.fromkeys(item.path for item in columns)))
    change = (
        "Remove the columns that may identify people from ",
        files,
        ", or confirm that they may be published.",
    )
    return Evidence("unmet", first_lines(lines, 10), [change])


def _weights(report: Report) -> Evidence:
    if weights := report.inventory.weights:
        return Evidence("met", [("Trained weights: ", some_paths(weights), ".")])
    if is_old(report):
        return NOT_RECORDED
    change = "If the work trains a model, release its weights or link to them."
    return Evidence("unmet", ["No trained weights are included or linked."], [change])


TOPICS: dict[str, Callable[[Report], Evidence]] = {
    "archive": _archive,
    "readme": of_readme,
    "licence": _licence,
    "citation": _citation,
    "steps": _steps,
    "main_program": _main_program,
    "runs": _runs,
    "inputs": _inputs,
    "paths": _paths,
    "needs": _needs,
    "exhibits": _exhibits,
    "results": _results,
    "determinism": _determinism,
    "personal_data": _personal_data,
    "weights": _weights,
}
