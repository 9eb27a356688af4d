"""A review's template: the items that a venue asks about. It is data, and nothing in it is ever run."""

import os
import re
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from reprolens import knowledge
from reprolens.checks.blockers import RULES
from reprolens.checks.readiness import METRICS
from reprolens.errors import ReprolensError
from reprolens.reports.review.topics import TOPICS
from reprolens.scoring.user_yaml import read_fields

BUNDLED = knowledge.FOLDER / "reviews"


class Item(Struct, frozen=True, forbid_unknown_fields=True):
    """One thing to check. Without `evidence`, `headings` or `files`, only a person can answer it."""

    ask: str
    evidence: tuple[str, ...] = ()
    """Names from TOPICS, metrics and blocker rules. All must hold."""
    headings: tuple[str, ...] = ()
    """Words of which a heading of the README should hold one."""
    files: tuple[str, ...] = ()
    """Words of which the command of a step should hold one."""
    at_least: Annotated[float, Meta(ge=0, le=100)] = 70
    """The score from which a metric counts as met."""
    need: Literal["required", "suggested"] = "suggested"
    change: str = ""
    """What to ask of the authors, in place of our own advice."""
    judge: str = ""
    """What the evidence cannot settle."""


class Part(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    items: tuple[Item, ...] = ()
    decide: str = ""
    """A decision that is the reviewer's alone, with its `choices`."""
    choices: tuple[str | bool, ...] = ()
    """YAML reads a bare yes or no as a truth value."""


class Template(Struct, frozen=True, forbid_unknown_fields=True):
    sections: Annotated[tuple[Part, ...], Meta(min_length=1)]
    title: str = "Review"
    basis: str = ""
    """Whose criteria these are."""


type TemplateSource = Template | str | os.PathLike[str] | None


def load_template(source: TemplateSource = None) -> Template:
    """A bundled template by name (by default ACM's), or a YAML file."""
    if isinstance(source, Template):
        return source
    bundled = {path.stem: path for path in sorted(BUNDLED.glob("*.yaml"))}
    path = bundled.get(str(source or "acm").lower()) or Path(source or "")
    if not path.exists():
        raise ReprolensError(f"Template {source}: no such file. The bundled ones are {', '.join(bundled)}.")
    try:
        template = msgspec.convert(read_fields(path, "Template"), Template, strict=False)
    except msgspec.ValidationError as error:
        # msgspec counts from 0, and people from 1.
        reason = re.sub(r"\[(\d+)\]", lambda index: f" {int(index[1]) + 1}", str(error)).replace("`$.", "`")
        raise ReprolensError(f"Template {source}: {reason}") from error
    _require_known_evidence(template, source)
    return template


def _require_known_evidence(template: Template, source: TemplateSource) -> None:
    known = [*TOPICS, *METRICS, *RULES]
    for name in (name for part in template.sections for item in part.items for name in item.evidence):
        if name not in known:
            near = get_close_matches(name, known, n=1)
            hint = f"Did you mean {near[0]}?" if near else f"Name a metric, a rule, or {', '.join(TOPICS)}."
            raise ReprolensError(f"Template {source}: no evidence is called {name!r}. {hint}")
