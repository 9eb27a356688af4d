from itertools import combinations
from pathlib import Path

import click

from reprolens.cli.output import emit, output_options
from reprolens.model.ranking import DerivedWeights
from reprolens.reports.json import to_json
from reprolens.text import printable
lazy from reprolens.jobs.weights import Family, base_rubric, derive_weights, subjects, weigh
lazy from reprolens.ranking.judgements import saaty_ratio
lazy from reprolens.reports.papers.ranking import weights_document
lazy from reprolens.reports.render import write
lazy from reprolens.scoring.ahp import InconsistentError

_FAMILIES: dict[str | None, Family] = {"paper": "paper", "repository": "readiness"}
_SUBJECTS = click.Choice(["paper", "repository"], case_sensitive=False)
_SCALE = """How much more does the first matter than the second?
  1 equally, 3 moderately, 5 strongly, 7 very strongly, 9 extremely; 2, 4, 6 and 8 lie between.
  If the second matters more, answer 1/3, 1/5 and so on."""


@click.command("weights")
@click.argument("tables", nargs=-1, metavar="[TABLE]...")
@click.option("--for", "subject", type=_SUBJECTS, help="Weigh paper criteria or repository categories.")
@click.option(
    "--sheet", "sheets", multiple=True, metavar="NAME", help="A sheet to read. Repeat for several judges."
)
@click.option("--rubric", metavar="NAME|FILE", help="The rubric to start from.")
@click.option("--name", help="The new rubric's name.  [default: that of --output, else ahp]")
@output_options("yaml", "json")
def command(
    tables: tuple[str, ...],
    subject: str | None,
    sheets: tuple[str, ...],
    rubric: str | None,
    name: str | None,
    format_: str,
    output: Path | None,
) -> None:
    """Derive weights from pairwise judgements (AHP), and write a rubric.

    A TABLE is a matrix with the names across and down, or has the columns first, second and ratio. Several
    tables, several sheets or a `judge` column are several judges. With no TABLE, you are asked.
    """
    name = name or (output.stem if output else "ahp")
    if tables:
        derived = derive_weights(
            tables, sheets=sheets, family=_FAMILIES.get(subject), rubric=rubric, name=name
        )
    else:
        subject = subject or click.prompt("Weights for", type=_SUBJECTS, err=True)
        derived = _interview(_FAMILIES[subject], rubric, name)
    click.echo(write(weights_document(derived)), nl=False, err=True)
    emit(derived.rubric if format_ == "yaml" else to_json(derived), output)


def _interview(family: Family, rubric: str | None, name: str) -> DerivedWeights:
    """Ask for every pair. While the answers contradict each other, ask for the worst one again."""
    titles = subjects(base_rubric(family, rubric))
    pairs = list(combinations(titles, 2))

    def ask(pair: tuple[str, str]) -> float:
        question = f"[{pairs.index(pair) + 1}/{len(pairs)}] {titles[pair[0]]} against {titles[pair[1]]}"
        ratio: float = click.prompt(printable(question), value_proc=_ratio, err=True)
        return ratio

    click.echo(_SCALE, err=True)
    answers = {pair: ask(pair) for pair in pairs}
    while True:
        try:
            return weigh({"You": answers}, family, rubric, name)
        except InconsistentError as error:
            click.echo(str(error), err=True)
            try:
                answers[error.pair] = ask(error.pair)
            except click.Abort:
                raise error from None


def _ratio(answer: str) -> float:
    try:
        if (ratio := saaty_ratio(answer)) is None:
            raise ValueError("is not a number")
    except ValueError as error:
        raise click.BadParameter(f"{answer!r} {error}.") from None
    return ratio
