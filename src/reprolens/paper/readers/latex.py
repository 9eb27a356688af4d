"""A paper from its LaTeX sources. This runs in the worker process."""

import logging
import posixpath
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from reprolens.errors import UnreadableError
from reprolens.model.location import Unread
from reprolens.paper.readers.document import Paper, Place, Table
from reprolens.paper.readers.flow import Flow, addresses, clean, plain
from reprolens.paper.readers.latex_syntax import (
    CONDITION,
    DEFINE,
    Macro,
    filled,
    nodes_of,
    symbol,
    without_definitions,
    without_disabled,
    without_drawings,
)
from reprolens.readers.markup_tables import latex_tables
from reprolens.sources.listing import Listing
from reprolens.text import decode

MAX_FILE = 16 * 2**20
_MAX_NESTING = 12
_MAX_EXPANSIONS = 100_000
_HEADING_DEPTHS = {"chapter": 1, "section": 1, "subsection": 2, "subsubsection": 3}
_BIBLIOGRAPHY = re.compile(r"\\(?:bibliography|addbibresource)\s*\{([^{}]+)\}")
_BIB_ENTRY = re.compile(r"^\s*@\w+\s*\{\s*([^\s,]+),", re.MULTILINE)
_BBL_ENTRY = re.compile(r"\\(?:bibitem\s*(?:\[[^\]]{0,400}\])?|entry)[\s%]*\{([^{}]+)\}")
_INCLUDES = {"input", "include", "subfile", "import", "subimport"}
_SILENT = {
    "label", "includegraphics", "vspace", "hspace", "usepackage", "documentclass", "bibliographystyle",
    "bibliography", "todo", "setlength", "color", "newif", "newcommand", "renewcommand", "hypersetup",
}  # fmt: skip
_NOT_PROSE = {".pgf", ".tikz", ".pdf_tex", ".pdf_t", ".pstex_t", ".sty", ".cls"}
_FLOATS = {"figure": "Figure", "wrapfigure": "Figure", "table": "Table", "algorithm": "Algorithm"}


def read_latex(root: Path, main: str) -> Paper:
    """`main` is relative to `root`, and no file outside `root` is read."""
    logging.getLogger("pylatexenc").setLevel(logging.CRITICAL)
    reader = _Reader(root.resolve(), main)
    reader.include(main)
    reader.add_bibliography(main)
    sentences = reader.flow.finish()
    return Paper(reader.flow.title, "latex", None, sentences, tuple(reader.unread), tuple(reader.tables))


class _Reader:
    def __init__(self, root: Path, main: str) -> None:
        self.root = root
        self.folder = posixpath.dirname(main)
        self.flow = Flow()
        self.unread: list[Unread] = []
        self.included: set[str] = set()
        self.tables: list[Table] = []
        self.cited: set[str] = set()
        self.bib_files: list[str] = []
        self.definitions: list[Macro] = []
        self.switches: dict[str, bool] = {}
        self.branches: list[bool] = []
        """For each open condition, whether its \\else is to be skipped."""
        self.macros: dict[str, Macro] = {}
        self.expansions = self.nesting = 0
        self.place = Place(None, main, 1)
        self.in_preamble = False
        self.float = "Figure"
        self.caption = ""
        """How the caption of the open float begins."""
        self.captions: dict[str, int] = {}
        self.captured: list[list[str]] = []
        """While the text of an argument is wanted as a string, it goes here and not into the flow."""

    def include(self, name: str) -> None:
        folders = (self.folder, posixpath.dirname(self.place.path or ""), "")
        tries = [posixpath.normpath(posixpath.join(f, name + end)) for f in folders for end in (".tex", "")]
        path = next(filter(None, map(self.locate, tries)), None)
        if path is None:
            # In the preamble it is a file of the TeX distribution; with another suffix, a drawing.
            if not self.in_preamble and posixpath.splitext(name)[1] in ("", ".tex"):
                self.unread.append(
                    Unread(name, f"{self.place.path} includes it, but it is not in the paper's folder")
                )
            return
        if path in self.included or posixpath.splitext(path)[1].lower() in _NOT_PROSE:
            return
        self.included.add(path)
        try:
            source = without_disabled(self.source(path))
            source = without_drawings(without_definitions(source, self.definitions))
        except UnreadableError as error:
            if not self.included - {path}:
                raise
            self.unread.append(Unread(path, str(error)))
            return
        self.bib_files += [name for names in _BIBLIOGRAPHY.findall(source) for name in names.split(",")]
        outer, nesting, self.nesting = self.place, self.nesting, 0
        self.place = Place(None, path, 1)
        preamble, begins, body = source.partition(r"\begin{document}")
        if begins:
            self.in_preamble = True
            self.walk(nodes_of(preamble), _Lines(path, preamble))
            self.in_preamble = False
            source = "%\n" * preamble.count("\n") + body
        self.walk(nodes_of(source), _Lines(path, source))
        self.place, self.nesting = outer, nesting

    def source(self, path: str) -> str:
        return clean(decode(Listing(self.root, (), frozenset(), {}, ()).read(path, MAX_FILE)))

    def add_bibliography(self, main: str) -> None:
        """The cited entries that have an address, since a release may be cited like any other work."""
        stems = (posixpath.join(self.folder, name.strip().removesuffix(".bib")) for name in self.bib_files)
        paths = [path for stem in dict.fromkeys(stems) if (path := self.locate(f"{stem}.bib"))]
        if not paths and (compiled := self.locate(f"{posixpath.splitext(main)[0]}.bbl")):
            paths = [compiled]
        for path in paths:
            with suppress(UnreadableError):
                source = self.source(path)
                starts = list((_BIB_ENTRY if path.endswith(".bib") else _BBL_ENTRY).finditer(source))
                lines = _Lines(path, source)
                for start, end in zip(starts, [*(one.start() for one in starts[1:]), None], strict=False):
                    entry = source[start.end() : end].replace("\\", "").replace("}", " ")
                    if start[1] in self.cited and (links := addresses(entry)):
                        if not self.flow.in_references:
                            self.flow.heading("References", lines.place(start.end()))
                        self.flow.add(
                            f"[{start[1]}] {' '.join(dict.fromkeys(links))}", lines.place(start.end())
                        )
                        self.flow.end_paragraph()

    def locate(self, name: str) -> str | None:
        """Sources from Windows or macOS may spell a file's name in another case."""
        with suppress(OSError, RuntimeError, ValueError):
            file = self.root / name
            if not file.is_file() and file.parent.resolve().is_relative_to(self.root):
                file = next((f for f in file.parent.iterdir() if f.name.lower() == file.name.lower()), file)
            if file.is_file():
                return file.resolve().relative_to(self.root).as_posix()
        return None

    def write(self, text: str) -> None:
        if self.captured:
            self.captured[-1].append(text)
        elif not self.in_preamble:
            self.flow.add(text, self.place)

    def end_paragraph(self) -> None:
        if self.captured:
            self.write(" ")
        else:
            self.flow.end_paragraph()

    def text_of(self, node: Any) -> str:
        self.captured.append([])
        self.walk([node], None)
        return "".join(self.captured.pop())

    def walk(self, nodes: Sequence[Any], lines: _Lines | None) -> None:
        """`lines` is None inside a macro's body, whose text belongs to the place of its use."""
        rest = iter(nodes)
        for node in rest:
            if node is None:
                continue
            if lines:
                self.place = lines.place(node.pos)
            match type(node).__name__:
                case "LatexCharsNode":
                    self.characters(node, lines)
                case "LatexGroupNode" | "LatexMathNode":
                    self.walk(node.nodelist, lines)
                case "LatexSpecialsNode":
                    self.write({"&": " ", "~": " "}.get(node.specials_chars) or symbol(node))
                case "LatexEnvironmentNode":
                    self.environment(node, lines)
                case "LatexMacroNode":
                    self.macro(node, rest, lines)
                case _ if node.comment_post_space.count("\n") > 1:
                    self.end_paragraph()

    def characters(self, node: Any, lines: _Lines | None) -> None:
        offset = node.pos
        for index, part in enumerate(re.split(r"(\n[ \t]*\n)", node.chars)):
            if lines:
                self.place = lines.place(offset)
            if index % 2:
                self.end_paragraph()
            else:
                self.write(part)
            offset += len(part)

    def environment(self, node: Any, lines: _Lines | None) -> None:
        name = node.environmentname.rstrip("*")
        if name in ("abstract", "thebibliography"):
            self.flow.heading("Abstract" if name == "abstract" else "References", self.place)
        elif name in _FLOATS:
            self.float = _FLOATS[name]
            caption = re.search(r"\\caption\s*\{([^{}]*)", node.latex_verbatim())
            self.caption = caption[1] if caption else ""
            self.end_paragraph()
        elif name.startswith(("tabular", "longtable")):
            printed = latex_tables(node.latex_verbatim(), self.caption)
            self.tables += [Table(table, self.place) for table in printed]
        self.write(getattr(node.nodeargd, "verbatim_text", " "))
        self.walk(node.nodelist, lines)
        if name == "thebibliography":
            self.flow.heading("Appendix", self.place)
        elif name in _FLOATS:
            self.caption = ""
            self.end_paragraph()

    def macro(self, node: Any, rest: Iterator[Any], lines: _Lines | None) -> None:
        name = node.macroname
        arguments = [a for a in node.nodeargd.argnlist if a is not None] if node.nodeargd else []
        if name == DEFINE:
            macro = self.definitions[int(_inside(arguments[0]))]
            self.macros[macro.name] = macro
        elif name in _SILENT or (arguments and self.structure(name, arguments)):
            return
        elif name in self.macros:
            self.expand(self.macros[name], node, arguments, rest)
        elif self.condition(name, rest):
            return
        elif name in ("item", "par"):
            self.end_paragraph()
        elif text := symbol(node):
            self.write(text if text == "~" else text + (node.macro_post_space and " "))
        else:
            self.walk(arguments[-1:], lines)

    def structure(self, name: str, arguments: list[Any]) -> bool:
        """Act on a macro that shapes the paper. False if it is none of them."""
        last, place = arguments[-1], self.place
        if name in _INCLUDES:
            self.include(posixpath.join(*(plain(self.text_of(part)) for part in arguments)))
        elif name in _HEADING_DEPTHS:
            self.flow.heading(self.text_of(last), place, _HEADING_DEPTHS[name])
        elif name == "bibitem":
            self.end_paragraph()
            self.write(f"[{_inside(last)}] ")
        elif name in ("title", "icmltitle"):
            self.flow.title = plain(self.text_of(last))[:200]
        elif name in ("footnote", "footnotetext", "thanks"):
            self.write(self.flow.footnote(self.text_of(last), place))
        elif name in ("url", "href"):
            address = plain(self.text_of(arguments[0]))
            self.write(address if name == "url" else self.text_of(last) + self.flow.link(address))
        elif name in ("paragraph", "caption"):
            self.end_paragraph()
            if name == "caption":
                self.captions[self.float] = self.captions.get(self.float, 0) + 1
                self.write(f"{self.float} {self.captions[self.float]}: ")
            self.write(self.text_of(last) + " ")
        elif name in ("ifdef", "ifundef") and len(arguments) == 3:
            tested = _inside(arguments[0]).strip("\\ ")
            defined = tested in self.macros or tested in self.switches
            self.walk([arguments[1 if defined == (name == "ifdef") else 2]], None)
        elif "cite" in name:
            self.cited.update(key.strip() for key in _inside(last).split(","))
            self.write(f"[{_inside(last)}]")
        elif name.endswith("ref"):
            self.write(f"({_inside(last)})")
        else:
            return False
        return True

    def condition(self, name: str, rest: Iterator[Any]) -> bool:
        """Follow the switches that the authors made with \\newif. False if `name` is none of that."""
        if switch := re.fullmatch("(.+)(true|false)", name):
            self.switches[f"if{switch[1]}"] = switch[2] == "true"
        elif name == "else" and self.branches and self.branches[-1]:
            _skip_branch(rest)
            self.branches.pop()
        elif name == "fi":
            self.branches[-1:] = []
        elif not CONDITION.fullmatch(name):
            return False
        elif self.switches.get(name, True):
            self.branches.append(name in self.switches)
        elif _skip_branch(rest) == "else":
            self.branches.append(False)
        return True

    def expand(self, macro: Macro, node: Any, arguments: list[Any], rest: Iterator[Any]) -> None:
        self.expansions += 1
        if self.expansions > _MAX_EXPANSIONS:
            raise UnreadableError(f"its macros expand more than {_MAX_EXPANSIONS:,} times, the limit")
        if self.nesting >= _MAX_NESTING:
            return
        values = [_inside(argument) for argument in arguments]
        while len(values) < macro.arguments and (following := next(rest, None)):
            values.append(_inside(following))
        # A body full of internals, such as \@ifnextchar, is layout and prints no words.
        body = "" if "\\@" in macro.body else filled(without_drawings(macro.body), values)
        self.nesting += 1
        self.walk(nodes_of(body), None)
        self.nesting -= 1
        if not values and node.macro_post_space:
            self.write(" ")


class _Lines:
    """Line numbers for offsets, which a walk asks for in rising order."""

    def __init__(self, path: str, source: str) -> None:
        self.path, self.source = path, source
        self.offset, self.line = 0, 1

    def place(self, offset: int) -> Place:
        if offset > self.offset:
            self.offset, self.line = offset, self.line + self.source.count("\n", self.offset, offset)
        return Place(None, self.path, self.line)


def _inside(node: Any) -> str:
    source: str = node.latex_verbatim()
    return source[1:-1] if type(node).__name__ == "LatexGroupNode" else source


def _skip_branch(rest: Iterator[Any]) -> str:
    depth = 0
    for node in rest:
        name: str = getattr(node, "macroname", "")
        if name in ("else", "fi") and not depth:
            return name
        depth += bool(CONDITION.fullmatch(name)) - (name == "fi")
    return ""
