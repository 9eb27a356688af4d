"""The workbook that raters fill in: a row for each paper, drop-downs, and the rubric beside it."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from reprolens.model.paper import NOT_APPLICABLE
from reprolens.reports.spreadsheet import Sheet, Value, to_csv, to_xlsx
from reprolens.scoring.paper_rubric import PaperRubric

SPARE_ROWS = 2_000


class TemplateRow(Struct, frozen=True):
    """One paper, filled in as far as is known."""

    id: str
    title: str = ""
    levels: Mapping[str, float | None] = {}
    quotes: Mapping[str, str] = {}
    """By criterion: the text behind the level, shown in the column next to it."""
    rater: str = ""
    note: str = ""


def template_csv(rubric: PaperRubric, rows: Sequence[TemplateRow] = ()) -> str:
    sheet = _ratings_sheet(rubric, rows)
    return to_csv(sheet.header, sheet.rows)


def template_workbook(rubric: PaperRubric, rows: Sequence[TemplateRow] = ()) -> bytes:
    """An xlsx file that `rank` reads as it is."""
    ratings = _ratings_sheet(rubric, rows)
    ratings.rows = [*ratings.rows, *[()] * SPARE_ROWS]
    ratings.drop_downs = {
        name: {
            "validate": "list",
            "source": [*map(str, range(rule.max + 1)), "n/a"],
            "input_title": (rule.title or name)[:32],
            "input_message": "\n".join(f"{level}: {text}" for level, text in enumerate(rule.levels))[:255],
            "error_message": f"Choose a level from 0 to {rule.max} or n/a, or leave it blank if unknown.",
        }
        for name, rule in rubric.criteria.items()
    }
    return to_xlsx([ratings, _rubric_sheet(rubric)])


def _ratings_sheet(rubric: PaperRubric, rows: Sequence[TemplateRow]) -> Sheet:
    columns: dict[str, list[Value]] = {"id": [row.id for row in rows], "title": [row.title for row in rows]}
    widths = {"id": 18.0, "title": 40.0, "note": 50.0}
    if any(row.rater for row in rows):
        columns["rater"] = [row.rater for row in rows]
    for name in rubric.criteria:
        columns[name] = [
            "n/a" if (level := row.levels.get(name)) == NOT_APPLICABLE else level for row in rows
        ]
        if any(name in row.quotes for row in rows):
            columns[f"{name} quote"] = [row.quotes.get(name) for row in rows]
            widths[f"{name} quote"] = 50
    columns.setdefault("note", [row.note for row in rows])
    return Sheet("Ratings", list(columns), zip(*columns.values(), strict=True), widths)


def _rubric_sheet(rubric: PaperRubric) -> Sheet:
    rows: list[Sequence[Value]] = [
        (name, rule.title, level, wording)
        for name, rule in rubric.criteria.items()
        for level, wording in enumerate(rule.levels)
    ]
    rows += [(), (f"Rubric {rubric.name} {rubric.version}. Leave a level blank if it is unknown.",)]
    rows.append(("Type n/a where a criterion does not apply. To correct a proposal, type over its level.",))
    return Sheet(
        "Rubric",
        ("criterion", "about", "level", "meaning"),
        rows,
        {"criterion": 18, "about": 28, "meaning": 70},
    )
