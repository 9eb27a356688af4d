"""Licence, citation and software metadata files, and folders of examples."""

from posixpath import join

from reprolens.facts.code import Script
from reprolens.facts.project import MetadataKind
from reprolens.knowledge.vocabulary import words
from reprolens.project.documents import is_document
from reprolens.project.layout import Layout, is_in, role_of_name
from reprolens.project.terms import is_placeholder, name_phrase
from reprolens.readers.paths import name_of, stem_of, suffix_of
from reprolens.readers.structured import as_dict, load_json, load_yaml

MIN_WORDS = 3
_NOT_LICENCES = ("py", "sh", "r", "js", "json", "yml", "yaml", "png", "svg", "csv", "ipynb", "m", "h", "c")


def read_metadata(layout: Layout) -> dict[MetadataKind, str]:
    found: dict[MetadataKind, str] = {}
    places = ("LICENSES", "licenses", "LICENSE", "license", "LICENCES", "inst", ".github", "docs", "doc")
    for path in [*layout.top, *(p for place in places for p in layout.inside(join(layout.home, place)))]:
        kind = _kind(path)
        if kind and kind not in found and layout.files.attempt(path, lambda path: _has_content(layout, path)):
            found[kind] = path
    return found


def _kind(path: str) -> MetadataKind | None:
    name, suffix = name_of(path).lower(), suffix_of(path)
    if name in ("codemeta.json", ".zenodo.json", "zenodo.json", "codemeta.jsonld"):
        return "codemeta"
    phrase = name_phrase(stem_of(path))
    if suffix == "cff" or (phrase.has("citations", "layout") and len(phrase.tokens) < 4):
        is_text = suffix in ("cff", "bib", "bibtex", "ris") or is_document(path)
        return "citation" if is_text and name != "citations.bib" else None
    in_folder = path.lower().rpartition("/")[0].rpartition("/")[2] in words("layout", "licences")
    is_named = phrase.has("licences", "layout") and len(phrase.tokens) < 5
    return "licence" if (in_folder or is_named) and suffix not in _NOT_LICENCES else None


def _has_content(layout: Layout, path: str) -> bool:
    suffix = suffix_of(path)
    if suffix in words("layout", "formatted_suffixes"):
        return layout.is_filled(path)
    text = layout.files.text(path)
    if not text.strip():
        return False
    if suffix.startswith("json"):
        return any(value for key, value in as_dict(load_json(text)).items() if key[:1] != "@")
    if suffix == "cff":
        cited = as_dict(load_yaml(text))
        return any(cited.get(key) for key in ("title", "authors", "preferred-citation", "doi"))
    is_identifier = text[:500].lstrip().upper().startswith(("MIT", "BSD", "GPL", "CC", "APACHE"))
    return (len(text[:500].split()) >= MIN_WORDS or is_identifier) and not is_placeholder(text)


def example_folders(layout: Layout, scripts: tuple[Script, ...]) -> tuple[str, ...]:
    """Those that hold code or a tutorial, and not only data."""
    paths = [script.path for script in scripts if script.lines > script.comment_lines or script.notebook]
    paths += layout.files.with_suffix(".md", ".rst", ".c", ".cpp", ".java", ".yaml", ".yml", ".smk")
    folders: dict[str, None] = {}
    for path in paths:
        if is_in(path, "examples") and not is_in(path, "tests"):
            parts = path.split("/")
            depth = next(index for index, part in enumerate(parts, 1) if "examples" in role_of_name(part))
            folder = "/".join(parts[:depth])
            if folder not in folders and "data" not in role_of_name(parts[depth - 1]):
                is_text = suffix_of(path) in ("md", "rst")
                if not is_placeholder(layout.text(path)) if is_text else layout.is_filled(path):
                    folders[folder] = None
    return tuple(folders)
