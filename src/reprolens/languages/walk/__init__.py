"""Readers for shell, R, R Markdown, Quarto, Julia and MATLAB. Each is imported when a file needs it."""

import re
from collections.abc import Callable, Sequence
from posixpath import dirname
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from reprolens.errors import UnreadableError
from reprolens.facts.code import Fault, Language, Script
from reprolens.facts.shell import UNKNOWN, Command
from reprolens.languages.walk.merging import merge as merge
from reprolens.languages.walk.tree import Cell, Parsed
from reprolens.model.location import Location
from reprolens.readers.project_files import ProjectFiles

SUFFIXES: dict[str, Language] = {
    ".r": "r",
    ".jl": "julia",
    ".m": "matlab",
    **dict.fromkeys((".sh", ".bash", ".zsh", ".ksh", ".sbatch", ".slurm", ".pbs", ".qsub", ".lsf"), "shell"),
}
MARKDOWN_SUFFIXES = (".rmd", ".qmd", ".rmarkdown", ".rnw", ".jmd")
_INTERPRETERS: dict[str, Language] = {
    "rscript": "r",
    "r": "r",
    "julia": "julia",
    "octave": "matlab",
    **dict.fromkeys(("sh", "bash", "zsh", "ksh", "dash"), "shell"),
}
_PROJECTS: WeakKeyDictionary[ProjectFiles, frozenset[str]] = WeakKeyDictionary()


def language_of(path: str, first_line: str = "") -> Language | None:
    """By suffix, or else by shebang."""
    name = path.rpartition("/")[2].lower()
    if "." in name and (language := SUFFIXES.get(name[name.rfind(".") :])):
        return language
    words = re.split(r"[/\s]+", first_line[:200].lower()) if first_line.startswith("#!") else []
    return next((_INTERPRETERS[word] for word in words if word in _INTERPRETERS), None)


def project_of(path: str, files: ProjectFiles) -> str:
    """The folder that R's here() and Julia's projectdir() give for a file."""
    if files not in _PROJECTS:
        marks = files.with_suffix(".rproj") + files.named(
            ".here", "description", "_quarto.yml", "project.toml"
        )
        _PROJECTS[files] = frozenset(map(dirname, marks))
    folder = dirname(path)
    while folder and folder not in _PROJECTS[files]:
        folder = dirname(folder)
    return folder


def read_source(path: str, language: Language, text: str, project: str = "") -> Script | None:
    """None for a .m file in a language other than MATLAB."""
    if language == "matlab":
        from reprolens.languages.matlab.lowering import is_matlab

        if not is_matlab(text):
            return None
    return read_cells(path, language, [(text, Location(path, None, 1))], project)


def read_cells(path: str, language: Language, cells: Sequence[Cell], project: str = "") -> Script:
    """Cells of one language, which share their variables."""
    if language == "shell":
        from reprolens.languages.shell.script import read_shell

        return read_shell(path, cells)
    from reprolens.languages.walk.evaluation import Evaluation

    evaluation, parse = Evaluation(path, language, project), _parser(language)
    for text, start in cells:
        parsed = parse(text)
        evaluation.run(parsed.body, start)
        evaluation.found.comment_lines += parsed.comment_lines
        if parsed.error:
            line, cause = parsed.error
            at = Location(path, start.cell, (start.line or 1) + line)
            evaluation.found.faults.append(Fault("syntax", cause, at))
    return evaluation.found.script(path, language, cells)


def _parser(language: Language) -> Callable[[str], Parsed]:
    if language == "r":
        from reprolens.languages.r.parser import parse_r

        return parse_r
    if language == "julia":
        from reprolens.languages.julia.lowering import parse_julia

        return parse_julia
    from reprolens.languages.matlab.lowering import parse_matlab

    return parse_matlab


def has_comment(language: Language, text: str) -> bool:
    if "#" not in text and "%" not in text:
        return False
    if language == "r":
        from reprolens.languages.r.parser import has_r_comment

        return has_r_comment(text)
    if language == "shell":
        return read_cells("", language, [(text, Location(""))]).comment_lines > 0
    return _parser(language)(text).comment_lines > 0


def read_markdown(
    path: str, text: str, read_python: Callable[[str, Sequence[Cell]], Script], project: str = ""
) -> Script:
    """R Markdown, Quarto or Sweave. Its language is its first chunk's, and its prose counts as comment."""
    from reprolens.languages.walk.markdown import split_document

    document = split_document(path, text)
    parts = [
        read_python(path, cells) if language == "python" else read_cells(path, language, cells, project)
        for language, cells in sorted(document.live.items(), key=lambda item: item[0] == "shell")
    ]
    script = merge(*parts) if parts else Script(path=path, language="r")
    # Authors keep their install lines in a chunk that is shown but not run.
    installs = [cell for cell in document.shown_only if "install" in cell[0]]
    return replace(
        script,
        lines=script.lines + document.prose_lines,
        comment_lines=script.comment_lines + document.prose_lines,
        commands=script.commands + (read_cells(path, "r", installs).commands if installs else ()),
        options=script.options or document.parameters,
    )


def inline_commands(command: Command) -> tuple[Command, ...]:
    """The commands in the code of `Rscript -e`, `R -e` or `julia -e`, such as its installs."""
    language = _INTERPRETERS.get(command.program.lower())
    if language not in ("r", "julia"):
        return ()
    pairs = zip(command.words, command.words[1:], strict=False)
    codes = [code.replace(UNKNOWN, "$_") for flag, code in pairs if flag in ("-e", "-E", "--eval")]
    return snippet_commands(language, codes, command.at) if codes else ()


def snippet_commands(language: Language, codes: Sequence[str], at: Location) -> tuple[Command, ...]:
    """The commands in code that a document or a command quotes. What cannot be read is passed over."""
    try:
        return read_cells(at.path, language, [(code, at) for code in codes]).commands
    except RecursionError, UnreadableError:
        return ()
