"""What to run, what that needs, and where its inputs come from."""

from collections import Counter

from reprolens.model.inventory import Input, Step
from reprolens.model.report import Report
from reprolens.reports.answers import command_text, leading_needs, typed
from reprolens.reports.charts import Tone
from reprolens.reports.document import (
    Block,
    Bullets,
    Fold,
    Paragraph,
    Section,
    Table,
    Text,
    code,
    note,
    status,
)
from reprolens.reports.wording import listed, sentence, where
from reprolens.text import plural

# The most urgent first.
_INPUTS: dict[str, tuple[Tone, str]] = {
    "missing": ("poor", ""),
    "restricted": ("fair", ""),
    "downloaded": ("muted", "from "),
    "generated": ("muted", "by "),
    "shipped": ("good", "as "),
}


def section(report: Report) -> Section | None:
    inventory = report.inventory
    if not (inventory.steps or inventory.incomplete or inventory.inputs or inventory.needs):
        return None
    blocks: list[Block] = [
        Bullets([step_text(step) for step in inventory.steps], numbered=True, shown=5),
        *(Paragraph(limit, "fair") for limit in inventory.left_out),
        Table(
            ["Not run, as it has a blank to fill in", "Lacks", "Given at"],
            [
                (code(typed(step)), ", ".join(step.lacks), code(str(step.at or "")))
                for step in inventory.incomplete
            ],
            3,
        ),
    ]
    if len(inventory.needs) > len(leading_needs(inventory.needs)):
        needs = [(need.message, code(where(need))) for need in inventory.needs]
        blocks.append(Table(["It needs", "Seen at"], needs))
    if inputs := sorted(inventory.inputs, key=lambda item: list(_INPUTS).index(item.status)):
        counts = ", ".join(f"{count:,} {name}" for name, count in Counter(i.status for i in inputs).items())
        table = Table(["Input", "Status", "Read at"], list(map(_input_row, inputs)))
        blocks.append(Fold("Inputs", [table], counts, announced=True))
    return Section("plan", "What to run", blocks, plural(len(inventory.steps), "step"))


def step_text(step: Step) -> Text:
    remarks = [
        f"Given at {step.at}." if step.at and step.at.line else sentence(step.reason),
        f"{step.path} is not in the artifact." * step.absent,
        f"It uses the output of {listed(step.after, 3)}." if step.after and step.at else "",
    ]
    return command_text(step), note(" ".join(filter(None, remarks)))


def _input_row(item: Input) -> list[Text]:
    tone, preposition = _INPUTS[item.status]
    origin = preposition + item.origin if item.origin and item.origin != item.path else ""
    return [code(item.path), (status(item.status, tone), note(origin)), code(str(item.read_at))]
