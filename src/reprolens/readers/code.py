"""Finds the source files, and hands each to the reader of its language."""

import gc
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

from msgspec.structs import replace

from reprolens.errors import UnreadableError
from reprolens.readers import languages
from reprolens.readers.facts.code import Language, Notebook, Script
from reprolens.readers.notebook import MAX_NOTEBOOK_BYTES, MIN_EXPLANATION, read_notebook
from reprolens.readers.project_files import ProjectFiles, as_text
from reprolens.readers.python.modules import ModuleFinder
from reprolens.readers.python.outline import comments_in
from reprolens.readers.python.program import Program
from reprolens.readers.python.unit import Unit, cells_unit, plain_cell, script_unit
from reprolens.results.location import Location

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
    reader = _Reader(files)
    with _quiet_and_quick():
        scripts = [reader.script(path) for path in sorted(reader.candidates)]
        if "program" in vars(reader):
            vars(reader).pop("program").close()
        plain_cell.cache_clear()
    return tuple(script for script in scripts if script)


@contextmanager
def _quiet_and_quick() -> Iterator[None]:
    """Parsing warns about the artifact's code, and the collector would keep rescanning its trees."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        if was_collecting:
            gc.enable()


class _Reader:
    def __init__(self, files: ProjectFiles) -> None:
        self.files = files
        suffixes = {*_PYTHON, ".ipynb", "", *languages.SUFFIXES, *languages.MARKDOWN_SUFFIXES}
        self.candidates = set(files.with_suffix(*suffixes))
        self._scripts: dict[str, Script | None] = {}

    @cached_property
    def program(self) -> Program:
        return Program(ModuleFinder(self.files.listing), self.script)

    def script(self, path: str) -> Script | None:
        if path not in self._scripts and path in self.candidates:
            self._scripts[path] = None
            self._scripts[path] = self.files.attempt(path, self._read)
        return self._scripts.get(path)

    def _read(self, path: str) -> Script | None:
        name = path.rpartition("/")[2].lower()
        if name.endswith(".ipynb"):
            return self._notebook(path)
        if name.startswith("._"):  # What macOS leaves beside a file on other disks.
            return None
        first_line = "" if "." in name[1:] else self._shebang(path)
        is_python = name.endswith(_PYTHON) or "python" in first_line
        language = None if is_python else languages.language_of(path, first_line)
        if not (is_python or language or name.endswith(tuple(languages.MARKDOWN_SUFFIXES))):
            return None
        text = as_text(self.files.data(path))
        if is_python:
            script = self._python(path, name, text)
        elif language and not name.endswith(tuple(languages.MARKDOWN_SUFFIXES)):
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
        return head.partition(b"\n")[0].decode(errors="replace").strip() if head.startswith(b"#!") else ""

    def _python(self, path: str, name: str, text: str) -> Script | None:
        if (name == "setup.py" and _PACKAGING.search(text)) or (
            name == "conf.py" and _SPHINX_SETTING.search(text)
        ):
            return None
        if name.endswith(".ipy") or text.startswith(("#!/usr/bin/env ipython", "#!/usr/bin/ipython")):
            return self.program.read(cells_unit(path, [(text, Location(path, None, 1))], is_notebook=False))
        return self.program.read(script_unit(path, text))

    def _python_chunks(self, path: str, cells: Sequence[tuple[str, Location]]) -> Script:
        unit = cells_unit(path, cells)
        script = self.program.read(unit)
        # Chunks in other languages share names with these.
        return replace(script, faults=tuple(unit.faults))

    def _notebook(self, path: str) -> Script | None:
        if path.rpartition("/")[2].startswith("._"):
            return None
        cells = read_notebook(path, self.files.data(path, MAX_NOTEBOOK_BYTES))
        if cells.language == "python":
            unit = cells_unit(path, cells.code)
            commented = sum(1 for lexed, _ in unit.source.cells if comments_in(lexed.parts))
            script = self._with_foreign_cells(self.program.read(unit), unit, cells.code)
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
