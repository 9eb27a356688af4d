"""The options that choose and adjust a paper rubric, for `rank` and `paper`."""

import re
from fractions import Fraction

import click

from reprolens.cli.output import F
from reprolens.text import printable


def _numbers_by_name(given: str) -> dict[str, float]:
    """'code=1,data=2' or 'code>=1; data=1,5'."""
    numbers: dict[str, float] = {}
    for part in filter(None, re.split(r"\s*[;,]\s*(?![\d\s])|(?<=\d)\s+(?=[^\W\d])", given.strip())):
        name, _, number = (text.strip() for text in part.replace(">=", "=").partition("="))
        if name in numbers:
            raise click.BadParameter(f"{printable(name)} is given twice")
        try:
            number = number.replace(",", ".")
            numbers[name] = float(Fraction(number) if "/" in number else number)
        except ValueError, ArithmeticError:
            raise click.BadParameter(f"expected NAME=NUMBER, such as code=1, not {part!r}") from None
    return numbers


def _weights(
    _ctx: click.Context, _param: click.Parameter, given: str | None
) -> str | dict[str, float] | None:
    return _numbers_by_name(given) if given and "=" in given else given


def _require(_ctx: click.Context, _param: click.Parameter, given: tuple[str, ...]) -> dict[str, float]:
    return _numbers_by_name(";".join(given))


_OPTIONS = (
    click.option("--rubric", metavar="NAME|FILE", help="default, extended, or a rubric file."),
    click.option(
        "--weights",
        metavar="SCENARIO|NAME=W,...",
        callback=_weights,
        help="equal, artifacts, methods, or a weight for each criterion.  [default: the rubric's]",
    ),
    click.option(
        "--threshold", type=float, help="A paper is ready above this score.  [default: the rubric's, 0.5]"
    ),
    click.option(
        "--require",
        multiple=True,
        metavar="NAME=LEVEL",
        callback=_require,
        help="A minimum level, such as code=1.",
    ),
)


def paper_rubric_options(function: F) -> F:
    for option in reversed(_OPTIONS):
        function = option(function)
    return function
