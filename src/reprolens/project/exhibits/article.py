"""The article that an artifact ships, and its numbered figures and tables."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from posixpath import join, normpath

from msgspec import Struct

from reprolens.errors import UnreadableError
from reprolens.knowledge.vocabulary import words
from reprolens.project.exhibits.labels import labels_in_prose
from reprolens.readers.paths import folder_of, stem_of, suffix_of
from reprolens.readers.project_files import as_text
from reprolens.sources.listing import Listing

_MAX_BYTES = 2**22
_MAX_CANDIDATES, _MAX_INCLUDED = 30, 300
_COMMENT = re.compile(r"(?<!\\)%.*")
_FILE = r"(?:\[[^\]]{0,300}\])?\s*\{+([^{}]{1,300})\}"
_INPUT = re.compile(rf"\\(?:input|include|subfile)\s*{_FILE}")
_SHOWN = re.compile(
    rf"\\(?:includegraphics\*?|includesvg|input|csvautotabular|pgfplotstabletypeset)\s*{_FILE}"
)
_PARTS = re.compile(
    r"\\begin\{(?P<float>(?:wrap|sideways|SC)?figure\*?|(?:wrap|sideways|long)?table\*?)\}"
    rf"(?P<body>.*?)(?:\\end\{{(?P=float)\}}|\Z)|{_INPUT.pattern}"
    r"|\\setcounter\{(?P<reset>figure|table)\}\{0\}|\\the(?P<renamed>figure|table)\}?\s*\{(?P<series>[A-Z])"
    r"|(?P<supplement>\\beginsupplement(?!\}))",
    re.DOTALL,
)
_SUBFLOAT = re.compile(r"\\begin\{(sub(?:figure|table))\}.*?(?:\\end\{\1\}|\Z)", re.DOTALL)
_CAPTION = re.compile(r"\\caption\s*(?:\[[^\]]{0,300}\])?\s*\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\}){0,2000})")
_MARKDOWN_PARTS = re.compile(
    r"^!\[(?P<caption>(?:[^\[\]]|\[[^\[\]]*\]){1,3000})\]\((?P<file>[^\s()]+)|^Table: *(?P<table>.*)",
    re.MULTILINE,
)


class Float(Struct, frozen=True):
    label: str
    caption: str
    files: tuple[str, ...] = ()
    """As the article names them, perhaps without a suffix."""
    path: str = ""
    line: int = 1
    source: str = ""


def find_article(listing: Listing, paths: Sequence[str], *, or_pdf: bool) -> str | None:
    """Its main LaTeX or Markdown file, or else its PDF."""
    for suffixes in (("tex",), ("md",), ("pdf",))[: 2 + or_pdf]:
        endings = tuple(f".{suffix}" for suffix in suffixes)
        ranked = sorted((-_likeliness(path), path) for path in paths if path.endswith(endings))
        for unlikeliness, path in ranked[:_MAX_CANDIDATES]:
            if unlikeliness <= 0 and _is_article(listing, path, -unlikeliness):
                return path
    return None


def _likeliness(path: str) -> int:
    name, folders = (set(re.findall("[a-z]+", part.lower())) for part in (stem_of(path), folder_of(path)))
    if (name | folders) & words("results", "not_article") or path.count("/") > 2:
        return -1
    return 2 * bool(name & words("results", "article")) + bool(folders & words("results", "article"))


def _is_article(listing: Listing, path: str, likeliness: int) -> bool:
    if suffix_of(path) == "pdf":
        return likeliness >= 2 and listing.size(path) > 0
    if suffix_of(path) == "md" and not likeliness:
        return False
    text = _text(listing, path)
    if suffix_of(path) == "md":
        return bool(re.match(r"---\n(?s:.{0,9000}?)^title:", text, re.I | re.M)) or stem_of(path) in (
            "paper",
            "manuscript",
        )
    return (
        r"\begin{document}" in text
        and "{standalone}" not in text
        and bool(likeliness or re.search(r"abstract|\\maketitle", text))
    )


def floats_of(listing: Listing, main: str) -> list[Float]:
    if suffix_of(main) == "tex":
        return list(_LatexFloats(listing, main).read(main))
    return list(_markdown_floats(main, _text(listing, main)))


def included_texts(listing: Listing, item: Float, main: str) -> Iterator[tuple[str, str]]:
    """The files that a float takes in with \\input, such as a table that a script wrote."""
    for name in _INPUT.findall(item.source)[:20]:
        if path := _located(listing, name, main, item.path):
            yield path, _text(listing, path)


def _text(listing: Listing, path: str) -> str:
    with suppress(UnreadableError):
        return as_text(listing.read(path, _MAX_BYTES))
    return ""


def _located(listing: Listing, name: str, *near: str) -> str | None:
    tries = (normpath(join(folder_of(path), name.strip() + end)) for path in near for end in (".tex", ""))
    inside = (path for path in tries if (listing.root / path).resolve().is_relative_to(listing.root))
    return next((path for path in inside if (listing.root / path).is_file()), None)


class _LatexFloats:
    def __init__(self, listing: Listing, main: str) -> None:
        self._listing, self._main = listing, main
        self._seen = {main}
        self._counts: Counter[str] = Counter()
        self._series: dict[str, str] = {}

    def read(self, path: str) -> Iterator[Float]:
        text = _COMMENT.sub("", _text(self._listing, path)).partition(r"\end{document}")[0]
        line, counted = 1, 0
        for part in _PARTS.finditer(text, max(0, text.find(r"\begin{document}"))):
            if part["float"]:
                line, counted = line + text.count("\n", counted, part.start()), part.start()
                yield from self._floats(
                    "Figure" if "figure" in part["float"] else "Table", part[0], path, line
                )
            elif part["supplement"]:
                self._counts, self._series = Counter(), {"Figure": "S", "Table": "S"}
            elif part["reset"]:
                self._counts[part["reset"].title()] = 0
            elif part["renamed"]:
                self._series[part["renamed"].title()] = part["series"]
            elif len(self._seen) < _MAX_INCLUDED:
                included = _located(self._listing, part[3], self._main, path)
                if included and included not in self._seen:
                    self._seen.add(included)
                    yield from self.read(included)

    def _floats(self, kind: str, source: str, path: str, line: int) -> Iterator[Float]:
        """One for each caption, since two may share an environment."""
        captions = list(_CAPTION.finditer(_SUBFLOAT.sub(lambda found: " " * len(found[0]), source)))
        first_content = re.search(rf"{_SHOWN.pattern}|\\begin\{{tabular", source)
        are_above = bool(captions and first_content and captions[0].start() < first_content.start())
        cuts = [found.start() for found in captions[1:]] if are_above else [c.end() for c in captions[:-1]]
        for caption, start, end in zip(captions, [0, *cuts], [*cuts, len(source)], strict=False):
            self._counts[kind] += 1
            label = f"{kind} {self._series.get(kind, '')}{self._counts[kind]}"
            files = tuple(name.strip() for name in _SHOWN.findall(source, start, end))
            said = re.sub(r"\\(?:label|\w*ref)\{[^{}]*\}|\\[a-zA-Z]+|[{}$\\]", "", caption[1]).replace(
                "~", " "
            )
            yield Float(
                label,
                " ".join(said.split()),
                files,
                path,
                line + source.count("\n", 0, start),
                source[start:end],
            )


def _markdown_floats(path: str, text: str) -> Iterator[Float]:
    counts: Counter[str] = Counter()
    for part in _MARKDOWN_PARTS.finditer(text):
        kind, caption = ("Figure", part["caption"]) if part["file"] else ("Table", part["table"])
        counts[kind] += 1
        own = labels_in_prose(caption[:14]) if caption.lstrip("*").startswith(kind[:3]) else []
        caption = " ".join(re.sub(r"\{#[^{}]*\}|\*", "", caption).split())
        yield Float(
            own[0] if own else f"{kind} {counts[kind]}",
            caption,
            (part["file"],) if part["file"] else (),
            path,
        )
