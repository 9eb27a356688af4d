"""Code that stands alone or is quoted in another file, read without the rest of the artifact."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from reprolens.errors import UnreadableError
from reprolens.facts.code import Script
from reprolens.facts.shell import UNKNOWN, Command
from reprolens.flow.calls import survey_functions
from reprolens.flow.code import Cell, Code, Codebase
from reprolens.flow.evaluator import read_script
from reprolens.flow.language import Language
from reprolens.flow.run import Run
from reprolens.flow.scripts import run_text
from reprolens.languages.registry import BY_NAME
from reprolens.model.location import Location
from reprolens.sources.listing import Listing

_STEPS = 10_000


class NoFiles:
    """A codebase that holds nothing."""

    listing = Listing(Path(), (), frozenset(), {}, ())
    files: frozenset[str] = frozenset()
    changed_members: frozenset[str] = frozenset()

    def __init__(self) -> None:
        self._shared: dict[object, object] = {}

    def code(self, path: str) -> Code | None:
        return None

    def text(self, path: str, limit: int = 2**20) -> str | None:
        return None

    def language(self, name: str) -> Language | None:
        return BY_NAME.get(name)

    def shared[T](self, make: Callable[[Codebase], T]) -> T:
        if make not in self._shared:
            self._shared[make] = make(self)
        return self._shared[make]  # type: ignore[return-value]


def read_source(path: str, language_name: str, text: str) -> Script | None:
    """None where the text is not in that language after all."""
    language, start = BY_NAME[language_name], Location(path, None, 1)
    if not language.accepts(path, text):
        return None
    return read_script(
        NoFiles(), Code(path, language, [Cell(language, text, start, language.parse(text, start))])
    )


def snippet_commands(
    language_name: str, texts: Sequence[str], at: Location, variables: Mapping[str, str] | None = None
) -> tuple[Command, ...]:
    """The commands in code that a document or a command quotes. What cannot be read is passed over."""
    run = Run(NoFiles(), Code(at.path, BY_NAME[language_name], []), _STEPS)
    run.process.variables.slots |= variables or {}
    with suppress(RecursionError, UnreadableError):
        for text in texts:
            run_text(run, language_name, text, at, is_child=False)
        survey_functions(run)
    return tuple(run.found.commands)


def inline_commands(command: Command) -> tuple[Command, ...]:
    """The commands in the code of `Rscript -e` or `julia -e`, such as its installs."""
    language = BY_NAME.get(command.program.lower())
    pairs = zip(command.words, command.words[1:], strict=False)
    texts = [text.replace(UNKNOWN, "$_") for flag, text in pairs if language and flag in language.code_flags]
    return snippet_commands(language.name, texts, command.at) if language and texts else ()
