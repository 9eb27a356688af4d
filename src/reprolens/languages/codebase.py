"""Finds an artifact's code and parses each file once, by its language."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from reprolens.errors import UnreadableError
from reprolens.facts.code import Notebook, Script
from reprolens.flow.code import Cell, Code
from reprolens.flow.evaluator import read_script
from reprolens.flow.language import Language
from reprolens.languages import chunks
from reprolens.languages.notebook import MAX_NOTEBOOK_BYTES, MIN_EXPLANATION, Cells, read_notebook
from reprolens.languages.registry import BY_NAME, BY_SUFFIX
from reprolens.languages.snippets import NoFiles, snippet_commands
from reprolens.model.location import Location
from reprolens.readers.literals import file_kind
from reprolens.readers.paths import suffix_of
from reprolens.readers.project_files import ProjectFiles, as_text
from reprolens.text import decode
lazy from reprolens.languages.myst import read_myst

SUFFIXES = (*BY_SUFFIX, *chunks.SUFFIXES, ".ipynb")
"""Of the files that are code by their name alone."""
_HEAD = 2_000
_SCHEDULER = re.compile(r"(?:^|\r)#(?:SBATCH|PBS|BSUB|\$) +-", re.MULTILINE)
_MAX_ALIKE = 300
"""More files than this with one unknown suffix are data."""


class ArtifactCode(NoFiles):
    def __init__(self, files: ProjectFiles) -> None:
        super().__init__()
        self.listing, self.files, self._own = files.listing, frozenset(files.listing.files), files
        self._codes: dict[str, Code | None] = {}
        self._texts: dict[str, str] = {}
        self._notebooks: dict[str, Cells] = {}
        self._documents: dict[str, chunks.Document] = {}
        self._paths = sorted({*files.with_suffix(*SUFFIXES, "", ".md"), *self._job_files()})
        cells = [cell for path in self._paths if (code := self.code(path)) for cell in code.cells]
        self.changed_members = frozenset().union(*[cell.parsed.changed_members for cell in cells])

    def code(self, path: str) -> Code | None:
        """A file that is not the project's own, or has no telling name, is parsed once something runs it."""
        if path not in self._codes:
            self._codes[path] = self._own.attempt(path, self._parse) if path in self.files else None
        return self._codes[path]

    def text(self, path: str, limit: int = 2**20) -> str | None:
        try:
            return self._own.text(path) if self.listing.size(path) <= limit else None
        except UnreadableError:
            return None

    def scripts(self) -> tuple[Script, ...]:
        return tuple(filter(None, (self._own.attempt(path, self._script) for path in self._paths)))

    def _job_files(self) -> Iterator[str]:
        """A scheduler takes a script of any name."""
        suffixes = {f".{suffix_of(path)}" for path in self._own.paths} - {*SUFFIXES, ".md", "."}
        for suffix in suffixes:
            alike = self._own.with_suffix(suffix) if suffix == ".txt" or not file_kind("a" + suffix) else []
            if len(alike) <= _MAX_ALIKE:
                yield from (path for path in alike if _SCHEDULER.search(self._head(path)))

    def _parse(self, path: str) -> Code | None:
        name = path.rpartition("/")[2].lower()
        suffix = name[name.rfind(".") :] if "." in name[1:] else ""
        if suffix == ".ipynb":
            return self._notebook(path, read_notebook(path, self._own.data(path, MAX_NOTEBOOK_BYTES)))
        language = BY_SUFFIX.get(suffix)
        head = "" if language or suffix in chunks.SUFFIXES else self._head(path)
        is_myst = (
            suffix == ".md"
            and head.lstrip().startswith("---")
            and ("kernelspec" in head or "jupytext" in head)
        )
        language = language or (None if suffix == ".md" else _language_by_head(head))
        if not (language or is_myst or suffix in chunks.SUFFIXES):
            return None
        text = self._texts[path] = as_text(self._own.data(path))
        if is_myst:
            cells = read_myst(path, text)
            return self._notebook(path, cells) if cells.code else None
        if language is None:
            return self._document(path, text)
        start = Location(path, None, 1)
        return Code(path, language, [_cell(language, text, start)]) if language.accepts(path, text) else None

    def _head(self, path: str) -> str:
        try:
            head = self.listing.read(path, _HEAD, head=True)
        except UnreadableError:
            return ""
        return decode(head) if b"#" in head[:20] or b"-" in head[:20] else ""

    def _notebook(self, path: str, cells: Cells) -> Code | None:
        self._notebooks[path] = cells
        language = BY_NAME.get(cells.language)
        if language is None:
            return None
        code = [_cell(language, text, at, at in cells.may_fail) for text, at in cells.code]
        return Code(path, language, code, is_notebook=True)

    def _document(self, path: str, text: str) -> Code:
        document = self._documents[path] = chunks.split_document(path, text)
        cells = [
            _cell(BY_NAME[chunk.engine], chunk.text, chunk.start, chunk.may_fail, chunk.is_certain)
            for chunk in document.chunks
            if chunk.engine in BY_NAME
        ]
        languages = [
            *(cell.language for cell in cells if cell.language.name != "shell"),
            *(c.language for c in cells),
        ]
        main = next(iter(languages), BY_NAME.get("r", BY_NAME["python"]))
        return Code(path, main, cells, document.values, is_notebook=True)

    def _script(self, path: str) -> Script | None:
        code, cells = self.code(path), self._notebooks.get(path)
        if code is None and (cells is None or path in self._own.unread):
            return None
        script = read_script(self, code) if code else Script(path=path, language="other")
        text: dict[int | None, str] = {None: self._texts[path]} if path in self._texts else {}
        if cells:
            notebook = _notebook_facts(cells, code.cells if code else ())
            text = text or {at.cell: source for source, at in cells.code}
            return replace(script, notebook=notebook, text=text, runs_at_top_level=bool(cells.code))
        if document := self._documents.get(path):
            shown = [chunk for chunk in document.shown_only if chunk.engine in BY_NAME]
            installs = [found for c in shown for found in snippet_commands(c.engine, [c.text], c.start)]
            script = replace(
                script,
                lines=script.lines + document.prose_lines,
                comment_lines=script.comment_lines + document.prose_lines,
                commands=(*script.commands, *installs),
                options=script.options or document.parameters,
            )
        return replace(script, text=text)


def _cell(
    language: Language, text: str, start: Location, may_fail: bool = False, certain: bool = True
) -> Cell:
    return Cell(language, text, start, language.parse(text, start), may_fail, certain)


def _language_by_head(head: str) -> Language | None:
    """By its shebang, or by the directives of a scheduler."""
    words = re.split(r"[/\s]+", head.partition("\n")[0].lower()) if head.startswith("#!") else []
    named = (BY_NAME.get(word.rstrip("0123456789.")) for word in words)
    return next(filter(None, named), BY_NAME["shell"] if _SCHEDULER.search(head) else None)


def _notebook_facts(cells: Cells, code: Iterable[Cell]) -> Notebook:
    commented = sum(cell.parsed.facts.get("comment_lines", 0) > cell.parsed.docstring_lines for cell in code)
    return Notebook(
        code_cells=len(cells.code),
        explained_cells=commented + sum(len(cell.text.strip()) >= MIN_EXPLANATION for cell in cells.prose),
        counts=tuple(cells.counts),
        has_outputs=cells.has_outputs,
        saved_errors=tuple(cells.saved_errors),
        kernel=cells.kernel,
        language_version=cells.language_version,
        prose=tuple(cells.prose),
    )
