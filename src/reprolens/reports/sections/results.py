"""Whether the results came out, and what makes each figure and table."""

from collections.abc import Iterator
from textwrap import shorten

from reprolens.model.location import place
from reprolens.model.report import Report
from reprolens.model.results import Change, Claim, Output
from reprolens.reports.charts import Tone
from reprolens.reports.document import (
    Block,
    Fold,
    Heading,
    Only,
    Paragraph,
    Picture,
    Section,
    SideBySide,
    Table,
    Text,
    code,
    faint,
    joined,
    mark,
    note,
    status,
)
from reprolens.text import plural

_TONES: dict[str, Tone] = {
    "same": "good",
    "close": "good",
    "confirmed": "good",
    "differs": "poor",
    "contradicted": "poor",
}
_CLAIM_ORDER = ("contradicted", "confirmed", "not_found")
_SHOWN_CHANGES = 3


def section(report: Report) -> Section | None:
    results = report.results
    if not results or not (results.outputs or results.claims or results.unread):
        return None
    compared = [item for item in results.outputs if item.status != "new"]
    new = [[code(_place(item))] for item in results.outputs if item.status == "new"]
    claims = sorted(results.claims, key=lambda claim: _CLAIM_ORDER.index(claim.status))
    changed = [item for item in compared if item.changes]
    blocks: list[Block] = [
        Table(["Output", "Against the shipped one"], list(map(_output_row, compared))),
        *(block for item in changed[:_SHOWN_CHANGES] for block in _changes(item)),
    ]
    if rest := changed[_SHOWN_CHANGES:]:
        more = [block for item in rest for block in _changes(item)]
        blocks.append(Fold(f"Values that moved in {plural(len(rest), 'more output')}", more, announced=True))
    blocks += [
        Only("page", list(_figures(compared))),
        Table(["Claim", ">Stated", ">This run", "Status"], list(map(_claim_row, claims))),
        *(Paragraph(faint(f"Not read: {item.path}: {item.reason}")) for item in results.unread),
    ]
    if new:
        blocks.append(
            Fold(f"{plural(len(new), 'output')} with nothing shipped to compare", [Table(["Output"], new)])
        )
    intro = "They are those of the repaired copy." if results.rung == "repaired" else ""
    return Section("results", "Results", blocks, results.verdict.replace("_", " "), intro)


def exhibits_section(report: Report) -> Section | None:
    if not (exhibits := report.inventory.exhibits):
        return None
    rows: list[list[Text]] = [
        [
            (item.label, note(shorten(item.caption, 80, placeholder="…"))),
            joined(list(map(code, item.steps[:3]))) if item.steps else status("nothing found"),
            joined([*map(code, item.files[:3]), "…" * (len(item.files) > 3)]),
        ]
        for item in exhibits
    ]
    traced = f"{sum(bool(item.steps) for item in exhibits)} of {len(exhibits)} traced"
    return Section("exhibits", "Figures and tables", [Table(["Exhibit", "Made by", "Files"], rows)], traced)


def _place(item: Output) -> str:
    return place(item.path, item.cell)


def _status(name: str) -> Text:
    return status(name.replace("_", " "), _TONES.get(name, "muted"))


def _output_row(item: Output) -> list[Text]:
    against = note(f"against {item.shipped}") if item.shipped else ""
    return [(code(_place(item)), against), (_status(item.status), note(item.detail))]


def _changes(item: Output) -> Iterator[Block]:
    listed = f"the first {len(item.changes)} of {item.moved:,}" if item.moved > len(item.changes) else ""
    yield Heading(f"Moved in {_place(item)}", listed)
    tone: Tone = "poor" if item.status == "differs" else "muted"
    rows: list[list[Text]] = [
        [change.row, change.column, change.shipped, mark(change.regenerated, tone), _by_how_much(change)]
        for change in item.changes
    ]
    yield Table(["Row", "Column", ">Shipped", ">This run", ">Change"], rows, 5)


def _by_how_much(change: Change) -> str:
    if change.difference is None:
        return ""
    shipped = abs(float(change.shipped))
    return f"{change.difference:+.3g}" + (f" ({100 * change.difference / shipped:+.3g}%)" if shipped else "")


def _figures(outputs: list[Output]) -> Iterator[Block]:
    for item in outputs:
        if pictures := item.pictures:
            pair = SideBySide(
                [Picture("Shipped", pictures.shipped), Picture("This run", pictures.regenerated)]
            )
            if item.status == "same":
                yield Fold(_place(item), [pair], "same")
            else:
                yield Heading(_place(item), item.status.replace("_", " "))
                yield pair


def _claim_row(claim: Claim) -> list[Text]:
    where = [claim.exhibit, place(claim.path, None, claim.line), claim.page and f"page {claim.page}"]
    found = claim.found or ""
    found = f"{float(found):.{len(claim.value) + 2}g}" if len(found) > len(claim.value) + 4 else found
    return [
        (claim.quote, note(", ".join(str(part) for part in where if part))),
        claim.value,
        mark(found) if claim.status == "contradicted" else found,
        (_status(claim.status), note(" ".join(filter(None, [claim.source, claim.detail])))),
    ]
