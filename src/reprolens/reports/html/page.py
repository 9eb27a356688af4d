"""The shell of every page: templates that escape, inlined styles and scripts, and a policy on requests."""

import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from reprolens.model.location import place
from reprolens.reports import wording
from reprolens.reports.html import filters
from reprolens.text import plural
from reprolens.version import __version__

_HERE = "reprolens.reports.html"
_FILTERS = (
    filters.figure, filters.lines, filters.marked, filters.prose, filters.share, filters.without_folder,
    filters.words, plural,
)  # fmt: skip
_SECTION = re.compile(r'<section id="([^"]+)" aria-label="([^"]+)"')


def render_page(template: str, *, package: str = _HERE, **values: object) -> str:
    """Fill a template from the `templates` folder of `package`."""
    return _environment(package).get_template(template).render(values)


@cache
def _environment(package: str) -> Environment:
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader(_HERE)]),
        autoescape=True,
        finalize=filters.shown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        optimized=False,
    )
    environment.filters.update({function.__name__: function for function in _FILTERS})
    environment.globals.update(
        wording=wording, place=place, version=__version__, assets=_assets, digest=_digest, contents=_contents
    )
    environment.globals["ui"] = environment.get_template("components.html").module
    return environment


def _assets(*names: str) -> Markup:
    folder = Path(__file__).with_name("assets")
    return Markup("".join((folder / name).read_text(encoding="utf-8") for name in names))


def _digest(text: str) -> Markup:
    return Markup(f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'")


def _contents(body: Markup) -> list[tuple[Markup, Markup]]:
    return [(Markup(name), Markup(title)) for name, title in _SECTION.findall(body)]
