"""The draft of a review, to be sent to authors or a committee. It gives evidence, and decides nothing."""

from reprolens.model.report import Report
from reprolens.reports.answers import answers
from reprolens.reports.causes import causes_of
from reprolens.reports.document import (
    Block,
    Bullets,
    Document,
    Heading,
    Paragraph,
    Section,
    Text,
    plain,
    strong,
)
from reprolens.reports.review import evidence
from reprolens.reports.review.evidence import Evidence, Status
from reprolens.reports.review.procedure import procedure
from reprolens.reports.review.template import Item, Part, Template
from reprolens.reports.review.topics import TOPICS
from reprolens.reports.wording import source_name, stamp

# The worst first: an item takes the worst status of its evidence.
_STATUSES: dict[Status, str] = {
    "unmet": "no",
    "partly": "partly",
    "unknown": "not established",
    "met": "yes",
    "not_applicable": "",
}
_BLANK = "TO JUDGE:"
# Every review asks for these, whatever its template says.
_ALWAYS = (Item("A licence", ("licence",)), Item("A citation", ("citation",)))


def review_document(report: Report, template: Template) -> Document:
    found = {item: _evidence(report, item) for part in template.sections for item in part.items}
    sections = [procedure(report), *(_section(at, part, found) for at, part in enumerate(template.sections))]
    required, suggested = _changes(found | {item: _evidence(report, item) for item in _ALWAYS})
    for title, changes in (("Required changes", required), ("Suggested changes", suggested)):
        body = Bullets(changes, numbered=True) if changes else Paragraph("None follow from these checks.")
        sections.append(Section(title.lower().split()[0], title, [body]))
    subject = report.subject
    return Document(
        kind=template.title,
        title=source_name(subject.source),
        facts={
            "Version": subject.version,
            "Commit": subject.commit,
            "Dated": subject.date,
            "Checksum": subject.checksum,
        },
        answers=answers(report, causes_of(report), for_authors=True),
        sections=sections,
        footer=f"{template.basis} Drafted with {stamp(report.tool, report.rubric)}, which gathers evidence "
        "and awards nothing: every decision is the reviewer's.".lstrip(),
    )


def _evidence(report: Report, item: Item) -> list[Evidence]:
    def named(name: str) -> Evidence:
        if name in TOPICS:
            return TOPICS[name](report)
        return (
            evidence.of_rule(report, name) if "-" in name else evidence.of_metric(report, name, item.at_least)
        )

    found = list(map(named, item.evidence))
    found += [evidence.of_headings(report, item.headings)] if item.headings else []
    return found + ([evidence.of_files(report, item.files)] if item.files else [])


def _status(found: list[Evidence]) -> Status:
    return min((one.status for one in found), key=list(_STATUSES).index, default="not_applicable")


def _section(number: int, part: Part, found: dict[Item, list[Evidence]]) -> Section:
    blocks: list[Block] = []
    for item in part.items:
        lines = [line for one in found[item] for line in one.lines if line]
        status = _status(found[item])
        is_unseen = item.headings and status == "unknown"
        judge = item.judge or (
            "whether the README covers it." if is_unseen else "" if lines else "whether it holds."
        )
        lines += [(strong(_BLANK), " ", judge)] if judge else []
        blocks += [Heading(item.ask, _STATUSES[status]), Bullets(list(dict.fromkeys(lines)))]
    if part.decide:
        names = [name if isinstance(name, str) else "yes" if name else "no" for name in part.choices]
        choices = f" ({' / '.join(names)})" if names else ""
        blocks.append(Paragraph((strong(_BLANK), " ", part.decide, choices), "accent"))
    return Section(f"part-{number + 1}", part.title, blocks)


def _changes(found: dict[Item, list[Evidence]]) -> tuple[list[Text], list[Text]]:
    """The required and the suggested ones, each once."""
    asked: dict[str, dict[str, Text]] = {"required": {}, "suggested": {}}
    for item, evidences in found.items():
        changes = [change for one in evidences for change in one.changes]
        suggestions = [change for one in evidences for change in one.suggestions]
        status = _status(evidences)
        if item.change and status in ("unmet", "partly"):
            changes, suggestions = ([item.change], []) if status == "unmet" else ([], [item.change])
        elif item.change and item.headings and status == "unknown":
            changes = [(item.change, " ", strong(_BLANK), " drop this if the README covers it already.")]
        asked[item.need] |= {plain(change): change for change in changes}
        asked["suggested"] |= {plain(change): change for change in suggestions}
    suggested = [change for text, change in asked["suggested"].items() if text not in asked["required"]]
    return list(asked["required"].values()), suggested
