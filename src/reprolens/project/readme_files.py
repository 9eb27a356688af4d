"""Finds the main README and the documents that count with it."""

from collections.abc import Iterable, Iterator
from posixpath import join, normpath
from urllib.parse import unquote

from reprolens.facts.code import Script
from reprolens.facts.project import Section
from reprolens.knowledge.vocabulary import words
from reprolens.project.documents import is_document, read_document, with_topics
from reprolens.project.layout import Layout, folder_roles, is_in
from reprolens.project.markup import read_cells
from reprolens.project.terms import Phrase, name_phrase
from reprolens.readers.paths import folder_of, name_of, shallow_first, stem_of, suffix_of

MAX_COMPANIONS = 12
MAX_README_DEPTH = 3
MAX_SUBFOLDER_READMES = 40
_PREFERRED = ("md", "markdown", "rst", "txt", "", "adoc", "org", "rmd", "qmd", "ipynb", "html")


def is_readme(path: str) -> bool:
    name = name_of(path).lower()
    if "read" not in name or not name_phrase(name).tokens or "readthedocs" in name:
        return False
    is_named = "readme" in name.replace("_", "").replace("-", "").replace(" ", "")
    suffix = suffix_of(path)
    is_other_format = suffix in ("ipynb", "html", "1st", "me", *words("layout", "formatted_suffixes"))
    return is_named and (is_document(path) or is_other_format)


def read_readme_files(layout: Layout, scripts: tuple[Script, ...]) -> dict[str, list[Section]]:
    """The sections of each document, the main one first."""
    main, sections = None, []
    for path in _candidates(layout):
        notebook = next((script.notebook for script in scripts if script.path == path), None)
        if notebook:
            found = with_topics(read_cells(path, notebook.prose), has_title=True)
        else:
            found = read_document(layout.files, path, main=True)
        if found or main is None:
            main, sections = path, found
        if any(section.blocks for section in found):
            break
    documents = {main: sections} if main else {}
    beside = layout.inside(folder_of(main)) if main else []
    for path in (*filter(is_companion, dict.fromkeys([*layout.top, *beside])), *_linked(layout, sections)):
        if path not in documents and len(documents) <= MAX_COMPANIONS:
            documents[path] = read_document(layout.files, path)
    return documents


def read_subfolder_readmes(layout: Layout, known: Iterable[str]) -> list[dict[str, list[Section]]]:
    """One for each folder near the top that may hold the analysis or its data, shallowest first."""
    taken = {folder_of(path) for path in known if is_readme(path)}
    by_folder: dict[str, str] = {}
    for path in sorted(filter(is_readme, layout.files.named_with("read")), key=_preference):
        folder = folder_of(path)
        is_near = folder.count("/") < MAX_README_DEPTH + bool(layout.home) and "/." not in f"/{folder}"
        if is_near and folder not in taken and not is_in(path, "tests", "docs", "tooling"):
            by_folder.setdefault(folder, path)
    paths = sorted(by_folder.values(), key=shallow_first)[:MAX_SUBFOLDER_READMES]
    return [
        {path: read_document(layout.files, path, main=True)} for path in paths if suffix_of(path) != "ipynb"
    ]


def _candidates(layout: Layout) -> list[str]:
    """As GitHub looks: the top folder, then .github and docs. Failing those, the one of the code's folder."""
    links = layout.files.listing.links
    linked = [links[path] for path in links if "/" not in path and is_readme(path)]
    folders = [folder for folder in layout.by_folder if folder and "/" not in folder]
    below = [
        path for name in folders if not folder_roles(name) for path in filter(is_readme, layout.inside(name))
    ]
    in_code = [path for path in below if folder_of(path).lower() in ("code", "src", "source", "scripts")]
    for found in (
        [*filter(is_readme, layout.top), *(path for path in linked if layout.find(path) == path)],
        [path for name in (".github", "docs", "doc") for path in filter(is_readme, layout.inside(name))],
        below if len(set(map(folder_of, below))) == 1 else in_code,
    ):
        if found:
            return sorted(found, key=_preference)[:MAX_COMPANIONS]
    return []


def _preference(path: str) -> tuple[bool, bool, int, str]:
    suffix = suffix_of(path)
    rank = _PREFERRED.index(suffix) if suffix in _PREFERRED else len(_PREFERRED)
    return rank == len(_PREFERRED), stem_of(path).lower() != "readme", rank, path


def is_companion(path: str) -> bool:
    suffix = suffix_of(path)
    if not is_document(path) or suffix in ("rmd", "qmd"):
        return False
    name = name_phrase(stem_of(path))
    if suffix in ("", "txt") and name.has("requirements"):
        return False  # An installer's file.
    # Without a suffix, 'install' and 'run' are scripts, and 'INSTALL' is a document.
    is_named = name.has("companion") and not name.has("not_companion")
    return is_named and (bool(suffix) or name_of(path).isupper())


def _linked(layout: Layout, sections: list[Section]) -> Iterator[str]:
    for section in sections:
        if "aside" in section.topics and not Phrase(section.heading).has("companion"):
            is_in_context = False
        else:
            is_in_context = not section.topics.isdisjoint(("install", "usage", "requirements"))
        near = folder_of(section.at.path)
        for block in section.blocks:
            places = [(link.target, link.text) for link in block.links if not link.image]
            if ".md" in block.text or ".rst" in block.text:
                named = (word.strip(".,;:()'\"") for word in block.text.split())
                places += [(word, "") for word in named if word.endswith((".md", ".rst"))]
            for target, text in places:
                path = _document_at(layout, target, near)
                if path is None or name_phrase(stem_of(path)).has("not_companion"):
                    continue
                is_said = Phrase(f"{text} {path}" if len(block.text) > 200 else f"{block.text} {path}")
                if is_in_context or is_companion(path) or is_said.has("companion"):
                    yield path


def _document_at(layout: Layout, target: str, near: str) -> str | None:
    """The document that a link leads to, if it is in the artifact. That of a folder is its README."""
    target = unquote(target.partition("#")[0].partition("?")[0])
    if "://" in target:
        # The project's page on a code host: owner/name/blob/branch/path. Only a path that is here can match.
        _, blob, rest = target.replace("/tree/", "/blob/").partition("/blob/")
        target = "/" + rest.partition("/")[2] if blob and not is_readme(rest.partition("/")[2][:9]) else ""
    if not target.strip("/"):
        return None
    path = normpath(join(near, target)).lstrip("/")
    if path in layout.by_folder:
        return next((p for p in layout.inside(path) if is_readme(p) and is_document(p)), None)
    found = layout.find(path)
    if found is None or found.lower() != path.lower() or suffix_of(found) in ("rmd", "qmd"):
        return None
    if suffix_of(found) in ("", "txt"):
        return found if is_companion(found) or is_readme(found) else None
    return found if is_document(found) else None
