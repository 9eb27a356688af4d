"""Finds the source files, and hands each to the reader of its language."""

import re
import warnings
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from reprolens.errors import UnreadableError
from reprolens.facts.code import Language, Notebook, Script
from reprolens.languages import walk as languages
from reprolens.languages.notebook import MAX_NOTEBOOK_BYTES, MIN_EXPLANATION, Cells, read_notebook
from reprolens.languages.python.modules import ModuleFinder
from reprolens.languages.python.program import Program
from reprolens.languages.python.survey import survey_of
from reprolens.languages.python.unit import CellParser, Unit, cells_unit, script_unit
from reprolens.model.location import Location
from reprolens.readers.project_files import ProjectFiles, as_text
from reprolens.text import decode

T = TypeVar("T")
_PYTHON = (".py", ".pyw", ".ipy")
_SPHINX_SETTING = re.compile(
    r"^(?:html_theme|master_doc|root_doc|extensions|templates_path) *=", re.MULTILINE
)
_PACKAGING = re.compile(r"setuptools|distutils|skbuild")
_FOREIGN_CELLS: dict[str, Language] = {
    "%%R": "r",
    "%%julia": "julia",
    "%%octave": "matlab",
    "%%matlab": "matlab",
}


def read_scripts(files: ProjectFiles) -> tuple[Script, ...]:
    with warnings.catch_warnings(action="ignore"):  # Parsing warns about the artifact's code.
        return _Reader(files).read_all()


def _name(path: str) -> str:
    return path.rpartition("/")[2].lower()


class _Code(Struct):
    text: str
    language: Language | None
    """None for a document with chunks of code."""


class _Reader:
    """Each stage goes through all files before the next begins, which keeps its code in the CPU's caches."""

    def __init__(self, files: ProjectFiles) -> None:
        self.files = files
        suffixes = {*_PYTHON, "", *languages.SUFFIXES, *languages.MARKDOWN_SUFFIXES}
        self._codes = self._each(self._code, self._with_suffix(*suffixes))
        self._notebooks = self._each(self._cells, self._with_suffix(".ipynb"))
        self._cell_parser = CellParser(text for cells in self._notebooks.values() for text, _ in cells.code)
        in_python = [path for path, code in self._codes.items() if code.language == "python"]
        documents = [path for path, code in self._codes.items() if code.language is None]
        self._scripts = self._each(self._script, sorted(self._codes.keys() - in_python - set(documents)))
        units = self._each(self._unit, in_python)
        self._surveys = self._each(lambda path: survey_of(units.pop(path)), list(units))
        self._pending = {*self._surveys, *self._notebooks, *documents}

    @cached_property
    def program(self) -> Program:
        return Program(ModuleFinder(self.files.listing), self._read_once)

    def read_all(self) -> tuple[Script, ...]:
        for path in sorted(self._pending):
            self._read_once(path)
        if "program" in vars(self):
            vars(self).pop("program").close()
        return tuple(self._scripts[path] for path in sorted(self._scripts))

    def _with_suffix(self, *suffixes: str) -> list[str]:
        return sorted(self.files.with_suffix(*suffixes))

    def _each(self, stage: Callable[[str], T | None], paths: Iterable[str]) -> dict[str, T]:
        return {path: result for path in paths if (result := self.files.attempt(path, stage)) is not None}

    def _read_once(self, path: str) -> None:
        """In its turn, or earlier because another file imports or runs it."""
        if path in self._pending:
            self._pending.remove(path)
            self._scripts |= self._each(self._notebook if path in self._notebooks else self._script, [path])

    def _cells(self, path: str) -> Cells:
        return read_notebook(path, self.files.data(path, MAX_NOTEBOOK_BYTES))

    def _code(self, path: str) -> _Code | None:
        name = _name(path)
        if name.endswith(tuple(languages.MARKDOWN_SUFFIXES)):
            return _Code(as_text(self.files.data(path)), None)
        first_line = "" if "." in name[1:] else self._shebang(path)
        is_python = name.endswith(_PYTHON) or "python" in first_line
        language: Language | None = "python" if is_python else languages.language_of(path, first_line)
        return _Code(as_text(self.files.data(path)), language) if language else None

    def _script(self, path: str) -> Script | None:
        text, language = self._codes[path].text, self._codes[path].language
        script: Script | None
        if language == "python":
            script = self.program.read(self._surveys.pop(path))
        elif language:
            script = languages.read_source(path, language, text, languages.project_of(path, self.files))
        else:
            script = languages.read_markdown(
                path, text, self._python_chunks, languages.project_of(path, self.files)
            )
        return script and replace(script, text={None: text})

    def _shebang(self, path: str) -> str:
        try:
            head = self.files.listing.read(path, 160, head=True)
        except UnreadableError:
            return ""
        text = decode(head) if b"!" in head[:12] else ""
        return text.splitlines()[0].strip() if text.startswith("#!") else ""

    def _unit(self, path: str) -> Unit | None:
        name, text = _name(path), self._codes[path].text
        if (name == "setup.py" and _PACKAGING.search(text)) or (
            name == "conf.py" and _SPHINX_SETTING.search(text)
        ):
            return None
        if name.endswith(".ipy") or text.startswith(("#!/usr/bin/env ipython", "#!/usr/bin/ipython")):
            return cells_unit(path, [(text, Location(path, None, 1))], is_notebook=False)
        return script_unit(path, text)

    def _python_chunks(self, path: str, cells: Sequence[tuple[str, Location]]) -> Script:
        unit = cells_unit(path, cells)
        script = self.program.read(survey_of(unit))
        # Chunks in other languages share names with these.
        return replace(script, faults=tuple(unit.faults))

    def _notebook(self, path: str) -> Script:
        cells = self._notebooks[path]
        if cells.language == "python":
            survey = survey_of(cells_unit(path, cells.code, self._cell_parser))
            commented = survey.commented_cells
            script = self._with_foreign_cells(self.program.read(survey), survey.unit, cells.code)
        elif cells.language == "other":
            script, commented = Script(path=path, language="other"), 0
        else:
            script = languages.read_cells(
                path, cells.language, cells.code, languages.project_of(path, self.files)
            )
            commented = sum(languages.has_comment(cells.language, text) for text, _ in cells.code)
        notebook = Notebook(
            code_cells=len(cells.code),
            explained_cells=commented
            + sum(len(cell.text.strip()) >= MIN_EXPLANATION for cell in cells.prose),
            counts=tuple(cells.counts),
            has_outputs=cells.has_outputs,
            saved_errors=tuple(cells.saved_errors),
            kernel=cells.kernel,
            language_version=cells.language_version,
            prose=tuple(cells.prose),
        )
        text: dict[int | None, str] = {at.cell: code for code, at in cells.code}
        return replace(script, notebook=notebook, text=text, runs_at_top_level=bool(cells.code))

    def _with_foreign_cells(self, script: Script, unit: Unit, code: list[tuple[str, Location]]) -> Script:
        for magic in sorted({magic.name for magic in unit.magics} & _FOREIGN_CELLS.keys()):
            cells = [
                (text.partition("\n")[2], Location(at.path, at.cell, 2))
                for text, at in code
                if text.split(None, 1)[0] == magic
            ]
            foreign = languages.read_cells(
                script.path, _FOREIGN_CELLS[magic], cells, languages.project_of(script.path, self.files)
            )
            merged = languages.merge(script, replace(foreign, lines=0, comment_lines=0))
            in_order = sorted(merged.accesses, key=lambda access: (access.via or access.at).cell or 0)
            script = replace(merged, accesses=tuple(in_order))
        return script
