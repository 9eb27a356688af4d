"""The facts of one file as they are gathered, and the Script that they become."""

from collections.abc import Iterable, Sequence
from typing import Any

from reprolens.facts.code import Access, Draw, Fault, Import, Mention, Script, Usage
from reprolens.facts.shell import Command
from reprolens.facts.trace import Event
from reprolens.flow.code import Code
from reprolens.model.location import Location
from reprolens.readers.literals import Literals, is_data_download, is_url


class Findings:
    """These hold for all of a file's live code, whether or not its own run reaches it."""

    def __init__(self) -> None:
        self.literals = Literals()
        self.imports: dict[tuple[str, Location, tuple[str, ...]], Import] = {}
        self.commands: list[Command] = []
        self.downloads: list[Mention] = []
        self.transfers: dict[Location, tuple[str, bool]] = {}
        """The address or else the call of each request, and whether it is saved to a file."""
        self.silent_handlers: list[Location] = []
        self.draws: list[Draw] = []
        self.seeds: set[str] = set()
        self.usages: list[Usage] = []
        self.has_tests = False
        self.options: Location | None = None
        self.gpu: Mention | None = None

    def script(self, code: Code, events: Sequence[Event]) -> Script:
        literals = self.literals
        facts: dict[str, Any] = {
            "silent_handlers": tuple(dict.fromkeys(self.silent_handlers)),
            "has_tests": self.has_tests,
            "options": self.options,
            "gpu": self.gpu,
            "lines": sum(count_lines(cell.text) for cell in code.cells),
        }
        for cell in code.cells:
            for name, value in cell.parsed.facts.items():
                earlier = facts.get(name)
                if name == "newest_syntax" and earlier:
                    facts[name] = max(earlier, value, key=lambda found: int(found[0].partition(".")[2]))
                else:
                    facts[name] = earlier + value if type(earlier) in (int, tuple) else earlier or value
            for text, line, receiver in cell.parsed.strings:
                literals.add(
                    text, Location(code.path, cell.start.cell, (cell.start.line or 1) + line - 1), receiver
                )
        facts["comment_lines"] = min(facts.get("comment_lines", 0), facts["lines"])
        draws = {(draw.call, draw.seeded): draw for draw in reversed(_in_order(self.draws))}
        return Script(
            path=code.path,
            language=code.language.name,
            imports=_in_order(self.imports.values()),
            commands=tuple(self.commands),
            accesses=tuple(event for event in events if isinstance(event, Access)),
            machine_paths=_in_order(literals.machine_paths),
            urls=_in_order(literals.urls),
            downloads=_in_order([*self.downloads, *self._data_transfers(code)]),
            file_names=_in_order(literals.file_names),
            secrets=_in_order(literals.secrets),
            draws=_in_order(draws.values()),
            seeds=frozenset(self.seeds),
            faults=tuple(event for event in events if isinstance(event, Fault)),
            usages=_in_order(self.usages),
            **facts,
        )

    def _data_transfers(self, code: Code) -> Iterable[Mention]:
        """Where a request's address is unknown, the file's other addresses tell whether it fetches data."""
        addresses = [url.text for url in self.literals.urls]
        may_be_data = bool(self.transfers) and (not addresses or any(map(is_data_download, addresses)))
        says_download = may_be_data and any("download" in cell.text.lower() for cell in code.cells)
        for at, (subject, is_saved) in self.transfers.items():
            if is_data_download(subject) if is_url(subject) else may_be_data and (is_saved or says_download):
                yield Mention(subject, at)


def _in_order(facts: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(sorted(dict.fromkeys(facts), key=lambda fact: (fact.at.cell or 0, fact.at.line or 0)))


def count_lines(text: str) -> int:
    """Lines that are not blank."""
    return sum(map(bool, map(str.strip, text.split("\n"))))
