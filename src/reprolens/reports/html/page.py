"""The shell of every page: templates that escape, inlined styles and scripts, and a policy on requests."""

import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from reprolens.reports import wording
from reprolens.results.location import place
from reprolens.text import plural, printable
from reprolens.version import __version__

_HERE = "reprolens.reports.html"
_QUOTED = re.compile(r"(`[^`]+`)")
_SECTION = re.compile(r'<section id="([^"]+)" aria-label="([^"]+)"')


def render_page(template: str, *, package: str = _HERE, **values: object) -> str:
    """Fill a template from the `templates` folder of `package`."""
    return _environment(package).get_template(template).render(values)


@cache
def _environment(package: str) -> Environment:
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader(_HERE)]),
        autoescape=True,
        finalize=_shown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        optimized=False,
    )
    environment.filters.update(
        figure=figure, share=share, plural=plural, lines=_lines, prose=_prose, words=words
    )
    environment.globals.update(
        wording=wording, place=place, version=__version__, assets=_assets, digest=_digest, contents=_contents
    )
    environment.globals["ui"] = environment.get_template("components.html").module
    return environment


def figure(value: float | None, digits: int = 0) -> str:
    """'1,234.5', with a true minus sign, and a dash for no value."""
    return "–" if value is None else f"{value:z,.{digits}f}".replace("-", "−")


def share(value: float) -> str:
    """A percentage that is 0% or 100% only when it is exactly so."""
    return "<1%" if 0 < value <= 0.005 else ">99%" if 0.995 <= value < 1 else f"{value:.0%}"


def words(name: str) -> str:
    """'not_ready' as 'Not ready'."""
    return name[:1].upper() + name[1:].replace("_", " ")


def one_line(text: str) -> str:
    """Escaping stops markup, but not the characters that reorder or hide what is shown."""
    return text if text.isprintable() else printable(" ".join(text.splitlines()))


def _shown(value: object) -> object:
    if isinstance(value, str) and not isinstance(value, Markup):
        return one_line(value)
    return "" if value is None else value


def _lines(text: str) -> Markup:
    return Markup("\n").join(map(printable, text.rstrip().splitlines()))


def _prose(text: str) -> Markup:
    """Advice quotes commands in backticks. They are kept, since a file's name may hold them too."""
    parts = _QUOTED.split(one_line(text))
    return Markup().join(
        Markup("<code>%s</code>") % part if at % 2 else part for at, part in enumerate(parts)
    )


def _assets(*names: str) -> Markup:
    folder = Path(__file__).with_name("assets")
    return Markup("".join((folder / name).read_text(encoding="utf-8") for name in names))


def _digest(text: str) -> Markup:
    return Markup(f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'")


def _contents(body: Markup) -> list[tuple[Markup, Markup]]:
    return [(Markup(name), Markup(title)) for name, title in _SECTION.findall(body)]
