"""What several metrics ask about an artifact's files."""

from collections.abc import Callable

from reprolens.checks.readiness.metric import not_applicable, unknown
from reprolens.facts.artifact import Facts
from reprolens.facts.code import Script
from reprolens.languages.codebase import SUFFIXES
from reprolens.model.readiness import Observation
from reprolens.project.layout import is_chore, is_in
from reprolens.readers.literals import redact
from reprolens.readers.paths import name_of

MAX_EXCERPT = 100


def is_source(path: str) -> bool:
    return path.lower().endswith(tuple(SUFFIXES))


def source_files(facts: Facts) -> list[Script]:
    """Scripts and notebooks that hold code. An empty __init__.py is neither clean nor at fault."""
    return [script for script in facts.scripts if script.lines or script.commands]


def is_test(script: Script) -> bool:
    return script.has_tests or is_in(script.path, "tests") or name_of(script.path) == "conftest.py"


def nothing_to_judge(facts: Facts, reason: str, needed: Callable[[str], bool] = is_source) -> Observation:
    """Not applicable, unless that is only because the files could not be read."""
    return unknown(facts, needed) or not_applicable(reason)


def unread_code(facts: Facts) -> Observation | None:
    """`unknown` where there is code and none of it could be read."""
    return None if source_files(facts) else unknown(facts, is_source)


def unread_readme(facts: Facts) -> Observation | None:
    readme = facts.project.readme
    return None if readme.sections else unknown(facts, readme.paths.__contains__)


def main_program(facts: Facts) -> str | None:
    """The script or notebook that advice can name as an example."""
    named = [run.target for run in facts.project.readme.runs if run.target]
    by_depth = sorted((s for s in facts.scripts if s.runs_at_top_level), key=lambda s: s.path.count("/"))
    programs = (s.path for s in by_depth if not is_test(s) and not is_chore(s.path))
    return next(iter(named), None) or next(programs, None)


def excerpt(text: str) -> str:
    """One short line. It is cut only after secrets are hidden, so that half of one cannot remain."""
    line = redact(" ".join(text[: 50 * MAX_EXCERPT].replace("\0", "…").split()))
    return line if len(line) <= MAX_EXCERPT else line[:MAX_EXCERPT].rsplit(" ", 1)[0] + "…"
