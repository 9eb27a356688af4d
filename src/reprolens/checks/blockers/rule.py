"""What a rule is: one decorated function, in a file of its own, from facts to findings."""

from collections.abc import Callable, Iterable
from inspect import cleandoc

from msgspec import Struct

from reprolens.facts.artifact import Facts
from reprolens.facts.finding import Finding
from reprolens.model.blockers import FailureMode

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
