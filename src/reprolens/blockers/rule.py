"""What a rule is: one decorated function, in a file of its own, from facts to findings."""

from collections.abc import Callable, Iterable
from inspect import cleandoc

from msgspec import Struct

from reprolens.readers.facts.artifact import Facts
from reprolens.results.blockers import Confidence, FailureMode
from reprolens.results.location import Location


class Finding(Struct, frozen=True, kw_only=True):
    """One place where something will fail. Findings of a rule that share a cause become one blocker."""

    subject: str
    at: Location
    confidence: Confidence
    message: str
    fix: str
    kind: str = ""
    replacement: str | None = None
    excerpt: str = ""
    """Needed only outside scripts and notebooks, whose lines are quoted for you."""
    cause: str | None = None
    """What repeats have in common, where that is not the kind and the subject."""
    via: Location | None = None
    """The statement of the one run that it stops. By default it stops every run that loads its file."""


Finder = Callable[[Facts], Iterable[Finding]]


class Rule(Struct, frozen=True):
    id: str
    mode: FailureMode
    doc: str
    """Markdown: a one-line summary, why it matters, then an example before and after."""
    find: Finder

    @property
    def summary(self) -> str:
        return self.doc.partition("\n")[0]


REGISTERED: dict[str, Rule] = {}


def rule(id: str, mode: FailureMode) -> Callable[[Finder], Finder]:
    """Register a function as a rule. Its docstring is the rule's documentation."""

    def register(find: Finder) -> Finder:
        REGISTERED[id] = Rule(id, mode, cleandoc(find.__doc__ or ""), find)
        return find

    return register
