"""A whole store: what it adds up to, and a row for each artifact."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import zip_longest

from msgspec import Struct

from reprolens.model.collection import Distribution, Row, Summary, Triage
from reprolens.model.report import Report
from reprolens.reports import charts
from reprolens.reports.answers import RESULT_VERDICTS, answers
from reprolens.reports.causes import causes_of
from reprolens.reports.charts import Axis, Histogram, Key, RowChart, Tone
from reprolens.reports.document import (
    Block,
    Card,
    Column,
    DataTable,
    Document,
    Only,
    Paragraph,
    RowDetail,
    Section,
    SideBySide,
    Table,
    note,
    strong,
)
from reprolens.reports.numbers import number, share, span
from reprolens.reports.papers.report import VERDICT_TONES, verdict_column
from reprolens.reports.wording import (
    READINESS_IS_NOT_PROOF,
    mode_tone,
    shared_folder,
    source_name,
    stamp,
    words,
)
from reprolens.text import plural

ROWS_WITH_DETAIL = 10_000
_BLOCKERS_IN_A_ROW = 5
_RISK = "Risk runs from 0 to 1. It orders the rows, is no probability, and weighs notebooks most."
_FAILURES = {
    "install_dep": "Install fails",
    "missing_module": "Missing module",
    "missing_data": "Missing file",
    "code_error": "Code error",
}
_FORECASTS = {
    "success": "No failure foreseen",
    "doubt": "In doubt",
    "undeclared": "Not as declared",
    "unknown": "Cannot tell",
    **_FAILURES,
}
_RUNS = {"success": "Ran to the end", "inconclusive": "Could not tell", **_FAILURES}
_RUN_TONES: dict[str, Tone] = {mode: mode_tone(mode) for mode in _RUNS}
_FORECAST_TONES: dict[str, Tone] = _RUN_TONES | {
    "success": "accent",
    "doubt": "fair",
    "undeclared": "fair",
    "unknown": "muted",
}
_RESULT_TONES = {verdict: tone for verdict, (_, tone) in RESULT_VERDICTS.items()}


class Digest(Struct, frozen=True):
    """What a store's page keeps of one report, so that only one report is in memory at a time."""

    languages: tuple[str, ...]
    forecast: str
    """The mode, with `success` narrowed down as the artifact's own report does."""
    blockers: int
    """In the steps to run."""
    detail: RowDetail


def store_document(
    summary: Summary, rows: Sequence[Row] = (), digests: Sequence[Digest | None] = ()
) -> Document:
    """`digests` are for the first of the `rows`."""
    sections = [_artifacts(rows, digests)] if rows else []
    forecasts = Counter(filter(None, _forecasts(rows, digests))) if rows else summary.forecasts
    if summary.readiness:
        sections += [_blockers(summary, forecasts), _readiness(summary, summary.readiness)]
    if summary.modes:
        sections.append(_runs(summary))
    if summary.paper_verdicts:
        names = {verdict: words(verdict) for verdict in VERDICT_TONES}
        chart = _shares("Do they give enough to redo the work?", summary.paper_verdicts, names, VERDICT_TONES)
        sections.append(Section("papers", "Papers", [chart]))
    if summary.errors:
        sections.append(_errors(summary))
    return Document(
        kind="Collection report",
        title=source_name(summary.store),
        facts={"Holds": _holdings(summary)},
        cards=_cards(summary) if summary.scored else (),
        sections=sections,
        footer=stamp(summary.tool, summary.rubric),
    )


def digest(report: Report) -> Digest:
    causes = causes_of(report)
    likely = [*causes.on_plan, *causes.elsewhere]
    shown = likely[:_BLOCKERS_IN_A_ROW]
    remark = f"Blockers: {causes.count}." if causes.count else ""
    if len(likely) + len(causes.doubts) + len(causes.waived) > len(shown):
        remark += " The artifact's own report shows them all."
    detail = RowDetail(answers(report, causes, for_authors=True), shown, remark)
    forecast: str = report.forecast.mode
    if forecast == "success" and causes.on_plan:
        forecast = "doubt" if report.forecast.as_declared in (None, "success") else "undeclared"
    return Digest(report.languages, forecast, len(causes.on_plan), detail)


def triage_document(triage: Triage) -> Document:
    rows = triage.artifacts
    if not rows:
        title = (
            "Nothing to run: no artifact that has code to run, and has not been run, meets the conditions."
        )
        return Document(kind="Triage", title=title)
    wanted = {"Artifact", "Readiness", "Forecast", "Risk"} | (
        set() if triage.dry_run else {"Run", "Repaired", "Results", "Outcome", "Error"}
    )
    table = DataTable(
        "Artifacts",
        [column for column in _columns(rows, (), "") if column.title in wanted],
        None,
    )
    title = f"{plural(len(rows), 'artifact')} {'to run' if triage.dry_run else 'tried'}"
    return Document(
        kind="Triage", title=title, sections=[Section("artifacts", "Artifacts", [table], intro=_RISK)]
    )


def _holdings(summary: Summary) -> str:
    unscored = summary.artifacts - summary.scored
    scored = f"{summary.scored:,} scored, {unscored:,} not" if unscored else "all scored"
    return f"{plural(summary.artifacts, 'artifact')}, {scored}" if summary.artifacts else "no artifacts"


def _cards(summary: Summary) -> list[Card]:
    ran = sum(summary.modes.values())
    cards = []
    if summary.readiness:
        unknown = summary.forecasts.get("unknown", 0)
        said = f"{summary.with_blockers:,} of {summary.scored:,} have one or more."
        said += f" For {unknown:,} we cannot tell: their code was not read." * bool(unknown)
        blocked = share(summary.with_blockers / summary.scored) if unknown < summary.scored else "Not known"
        median, caveat = number(summary.readiness.median, 1), "From the files alone. Not proof that they run."
        cards += [
            Card(
                "Blockers",
                blocked,
                "",
                said,
                "poor" if summary.with_blockers else "muted",
                "How many may break?",
            ),
            Card("Readiness", median, "median", caveat, question="How well are they prepared?"),
        ]
    count = summary.repaired_modes.get("success", 0)
    mended = f", and {count:,} more after repair" if count else ""
    ended = number(summary.modes.get("success", 0)), f"of {ran:,}", f"Ran to the end as declared{mended}."
    value, unit, said = ended if ran else ("Not run", "", "No code was run for this report.")
    return [*cards, Card("Runs", value, unit, said, "run" if ran else "muted", "Did they run?")]


def _middle(values: Distribution, digits: int = 1) -> str:
    half = span(values.lower_quartile, values.upper_quartile, digits)
    return f"Median {number(values.median, digits)}; the middle half is {half}."


def _histogram(title: str, values: Distribution, tone: Tone) -> Histogram:
    return Histogram(title, values.bins, Axis(title, 0, values.scale), "Artifacts", _middle(values), tone)


def _shares(
    title: str, counts: Mapping[str, int], names: Mapping[str, str], tones: Mapping[str, Tone]
) -> RowChart:
    named = {names[key]: count for key, count in Counter(counts).most_common()}
    return charts.count_chart(title, named, sum(counts.values()), {names[key]: tones[key] for key in counts})


def _blockers(summary: Summary, forecasts: Mapping[str, int]) -> Section:
    rules = {blocker.rule: blocker.artifacts for blocker in summary.blockers}
    blocks = [
        _shares("What is foreseen", forecasts, _FORECASTS, _FORECAST_TONES),
        charts.count_chart("Commonest blockers", rules, summary.scored, {}, "Artifacts with each."),
    ]
    intro = "Found by reading the files, with the usual scientific packages taken as installed."
    intro += f" {plural(summary.with_unread, 'artifact')} had files that were not read." * bool(
        summary.with_unread
    )
    return Section("blockers", "Blockers", [SideBySide(blocks)], intro=intro)


def _readiness(summary: Summary, scores: Distribution) -> Section:
    categories = {category.name: category.scores for category in summary.categories.values()}
    boxes = [
        charts.Row(
            name,
            charts.box(of.minimum, of.lower_quartile, of.median, of.upper_quartile, of.maximum, "accent"),
            number(of.median),
        )
        for name, of in categories.items()
    ]
    legend = [Key("Median", "tick", "ink"), Key("Middle half", "bar"), Key("All", "whisker")]
    means = [charts.Row(name, charts.score_bar(of.mean), number(of.mean)) for name, of in categories.items()]
    unknown = summary.forecasts.get("unknown", 0)
    caveat = f" Portability means nothing for the {unknown:,} whose code was not read." * bool(unknown)
    fixes = [
        (
            (strong(fix.metric), note(fix.about)),
            number(fix.artifacts),
            strong(f"{fix.mean_gain:+.1f}", "good"),
        )
        for fix in summary.fixes
    ]
    figures: list[Block] = [
        _histogram("Readiness", scores, "accent"),
        Only("page", [RowChart("Categories", boxes, Axis(high=100), f"Each out of 100.{caveat}", legend)]),
        Only("text", [RowChart("Categories", means, Axis(high=100), f"The mean, out of 100.{caveat}")]),
    ]
    blocks: list[Block] = [
        SideBySide(figures),
        Table(["Fixes that would help most", ">Artifacts", ">Mean gain"], fixes, 5),
    ]
    return Section("readiness", "Readiness", blocks, intro=READINESS_IS_NOT_PROOF)


def _runs(summary: Summary) -> Section:
    figures: list[Block] = [_shares("As declared", summary.modes, _RUNS, _RUN_TONES)]
    figures.append(_shares("After repair", summary.repaired_modes, _RUNS, _RUN_TONES))
    verdicts = {verdict: words(verdict) for verdict in _RESULT_TONES}
    figures.append(_shares("Did the results come out?", summary.results, verdicts, _RESULT_TONES))
    figures += [_histogram("Outcome", summary.outcome, "run")] if summary.outcome else []
    intro = "Those chosen for a run may not be typical of the rest."
    return Section("outcome", "Runs", [SideBySide(figures)], number(sum(summary.modes.values())), intro)


def _errors(summary: Summary) -> Section:
    folder = shared_folder(source for group in summary.errors for source in group.examples)
    rows = [
        (
            group.kind,
            number(group.artifacts),
            tuple(
                note((message if source in message else f"{source}: {message}").replace(folder, ""))
                for source, message in group.examples.items()
            ),
        )
        for group in summary.errors
    ]
    table = Table(["Kind", ">Artifacts", "Examples"], rows, None)
    return Section("errors", "Errors", [table], intro="`reprolens export` gives each artifact's message.")


def _artifacts(rows: Sequence[Row], digests: Sequence[Digest | None]) -> Section:
    folder = shared_folder(row.source for row in rows)
    columns = _columns(rows, digests, folder)
    blocks: list[Block] = [
        DataTable("Artifacts", columns, details=[one.detail if one else None for one in digests])
    ]
    if len(digests) < len(rows):
        cut = (
            f"Only the first {len(digests):,} rows by name open, or give a language and blockers. "
            "CSV and JSON Lines hold these for every artifact."
        )
        blocks.insert(0, Paragraph(cut, "fair"))
    intro = f"Open a row for its verdict and fixes. Blockers are counted in the steps to run. {_RISK}"
    return Section("artifacts", "Artifacts", blocks, number(len(rows)), intro)


def _forecasts(rows: Sequence[Row], digests: Sequence[Digest | None]) -> list[str | None]:
    return [one.forecast if one else row.forecast for row, one in zip_longest(rows, digests)]


def _columns(rows: Sequence[Row], digests: Sequence[Digest | None], folder: str) -> list[Column]:
    # No blockers in code that was not read is not a count of 0.
    blockers = [
        one.blockers if one and (one.blockers or row.forecast != "unknown") else None
        for row, one in zip_longest(rows, digests)
    ]
    languages = [(one and one.languages[:3]) or None for _, one in zip_longest(rows, digests)]
    errors = [row.error_kind and f"{row.error_kind}: {row.error}".replace(folder, "") for row in rows]
    return [
        Column("Artifact", [row.source.removeprefix(folder) for row in rows], kind="name"),
        Column("Label", [row.label for row in rows], filter="choice"),
        Column("Run", [row.mode for row in rows], _RUNS.__getitem__, "word", "choice", _RUN_TONES),
        Column("Repaired", [row.repaired for row in rows], _RUNS.__getitem__, "word", "choice", _RUN_TONES),
        Column("Results", [row.results for row in rows], words, "word", "choice", _RESULT_TONES),
        Column(
            "Forecast",
            _forecasts(rows, digests),
            _FORECASTS.__getitem__,
            "word",
            "choice",
            _FORECAST_TONES,
        ),
        verdict_column([row.paper_verdict for row in rows], "Paper"),
        Column("Blockers", blockers, number, "number"),
        _scores("Readiness", (row.readiness for row in rows)),
        _scores("Outcome", (row.outcome for row in rows)),
        _scores("Risk", (row.risk for row in rows), 2),
        Column("Language", languages, ", ".join, "text", "member"),
        Column("Rules", [row.rules or None for row in rows], ", ".join, "text", "member"),
        Column("Error", errors, kind="text"),
    ]


def _scores(title: str, values: Iterable[float | None], digits: int = 1) -> Column:
    # Rounded first, so that a filter agrees with what is shown.
    rounded = [value and round(value, digits) for value in values]
    return Column(title, rounded, partial(number, digits=digits), "number", "range")
