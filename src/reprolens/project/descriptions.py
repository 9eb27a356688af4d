"""Documents, README sections and sentences that describe the data."""

import re
from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from reprolens.facts.project import Block, Description, Pointer, Readme, Section
from reprolens.knowledge.vocabulary import words
from reprolens.model.location import Location
from reprolens.project.data_files import is_data_name
from reprolens.project.documents import MAX_DOCUMENT_BYTES, read_document, with_topics
from reprolens.project.layout import Layout, is_in
from reprolens.project.markup import read_sections
from reprolens.project.readme import is_filled
from reprolens.project.terms import Phrase, name_phrase
from reprolens.project.topics import is_plain_heading
from reprolens.readers.paths import shallow_first, stem_of, suffix_of
from reprolens.readers.project_files import as_text

MAX_DOCUMENTS = 30
MIN_ENTRIES = 3
_TABLES = ("csv", "tsv", "json", "yaml", "yml")


def data_documents(layout: Layout, readme: Readme) -> dict[str, list[Section]]:
    """Every section of these is about the data."""
    files = layout.files
    paths = files.with_suffix(".md", ".markdown", ".rst", ".txt", ".adoc", ".org") + files.named(
        "readme", "data"
    )
    paths += files.named(
        *(f"{stem}.{suffix}" for stem in words("layout", "data_tables") for suffix in _TABLES)
    )
    chosen = [p for p in paths if p not in readme.paths[:1] and _is_named_so(p)]
    documents = {}
    for path in sorted(chosen, key=shallow_first)[:MAX_DOCUMENTS]:
        sections = [section for section in readme.sections if section.at.path == path] or _read(layout, path)
        if any(is_filled(block) for section in sections for block in section.blocks):
            documents[path] = [replace(item, topics=item.topics | {"data"}) for item in sections]
    return documents


def _is_named_so(path: str) -> bool:
    lower = path.lower()
    if not any(hint in lower for hint in ("data", "input", "codebook", "raw", "corp", "dictionary")):
        return False
    suffix = suffix_of(path)
    if is_in(path, "tests", "tooling") or "." in stem_of(path) or "/test_" in lower:
        return False
    name = name_phrase(stem_of(path))
    is_description = name.has("descriptions", "layout")
    if name.has("code_documents", "layout") or (
        suffix == "txt" and len(name.tokens) > 1 + 2 * is_description
    ):
        return False
    if suffix in _TABLES or (is_in(path, "data") and (suffix == "md" or is_description)):
        return True
    if not name.has("data_documents", "layout") or name.without("not_data") is not name:
        return False
    # A manual has many pages with 'data' in their names, about reading and writing it.
    return is_description or not is_in(path, "docs", "examples") or is_plain_heading(" ".join(name.tokens))


def _read(layout: Layout, path: str) -> list[Section]:
    files, suffix = layout.files, suffix_of(path)
    if suffix == "md":
        return read_document(files, path)
    may_be_data = suffix in ("txt", "") and "readme" not in stem_of(path).lower()
    if may_be_data and not _is_prose(files.attempt(path, lambda p: files.head(p, 2000))):
        return []

    def read(path: str) -> list[Section]:
        if suffix in _TABLES:  # Long before its end, a table has words enough.
            text = re.sub(r"""[,"{}\[\]\t]""", " ", as_text(files.data(path))[:20_000])
        else:
            text = as_text(files.data(path, MAX_DOCUMENT_BYTES))
        # Only words and addresses are wanted, which the quick reader of plain text finds too.
        return [] if ".. auto" in text else with_topics(read_sections(path, text, "txt"))

    return files.attempt(path, read) or []


def _is_prose(head: bytes | None) -> bool:
    """data.txt is more often the data than a document about them."""
    tokens = re.findall(rb"[!-~]+", (head or b"").lower())
    return sum(token in (b"the", b"of", b"and", b"is", b"are", b"in") for token in tokens) * 15 > len(tokens)


def _prose_words(section: Section, commands: set[Location]) -> int:
    """Commands say how to get or use the data, not what they are. A listing of files or columns does."""
    count = 0
    for block in filter(is_filled, section.blocks):
        if block.kind != "code" or not (block.links or block.language or _holds(block, commands)):
            count += len(block.text.split())
    return count


def _holds(block: Block, places: set[Location]) -> int:
    path, cell, line = block.at.path, block.at.cell, block.at.line or 1
    return (
        sum(Location(path, cell, line + n) in places for n in range(block.text.count("\n") + 1))
        if places
        else 0
    )


def describe(
    documents: dict[str, list[Section]], readme: Readme, pointers: list[Pointer]
) -> Iterator[Description]:
    commands = {command.at for command in readme.commands}
    for path, sections in documents.items():
        if count := sum(_prose_words(section, commands) for section in sections):
            yield Description("document", count, Location(path))
    own = [section for section in readme.sections if section.at.path not in documents]
    for is_data, run in groupby(own, lambda section: "data" in section.topics):
        first, *rest = run
        if is_data and (count := sum(_prose_words(section, commands) for section in (first, *rest))):
            # 'Running on the sample data' tells how to use the code.
            is_about_use = Phrase(first.heading).has("working_with_data")
            yield Description("mention" if is_about_use else "section", count, first.at)
    others = [section for section in own if section.topics.isdisjoint(("data", "aside"))]
    places = {pointer.at for pointer in pointers}
    yield from filter(None, (_inventory(section, places) for section in others if not section.topics))
    yield from _in_passing(others)
    yield from (Description("mention", 1, pointer.at) for pointer in pointers[:1])


def _inventory(section: Section, pointers: set[Location]) -> Description | None:
    """A list of data sets or data files under another heading, such as 'Files'."""
    entries, count = 0, 0
    for block in section.blocks:
        lines = block.text.split("\n") if "." in block.text else []
        listed = [line for line in lines if len(line.split()) > 2 and _starts_with_data_file(line)]
        if sources := _holds(block, pointers) if block.kind != "code" else 0:
            entries, count = entries + sources, count + len(block.text.split())
        elif listed:
            described = listed if block.kind == "code" else lines
            entries, count = entries + len(listed), count + sum(len(line.split()) for line in described)
    return Description("section", count, section.at) if entries >= MIN_ENTRIES else None


def _starts_with_data_file(line: str) -> bool:
    first = line.lstrip("*-├└│─| ").partition(" ")[0].rstrip(":,")
    return "." in first and is_data_name(first)


def _in_passing(sections: list[Section]) -> Iterator[Description]:
    is_mentioned = False
    for block in (block for section in sections for block in section.blocks if block.kind != "code"):
        lower = block.text.lower()
        if ("dat" not in lower and "input" not in lower and "corp" not in lower) or not is_filled(block):
            continue
        phrase = Phrase(lower)
        opening = Phrase(" ".join(phrase.tokens[:4]))
        is_subject = (
            opening.has("data_subjects") and opening.is_about_data and "code" not in phrase.tokens[:7]
        )
        if is_subject and block.kind == "prose" and len(phrase.tokens) >= 20:
            yield Description("section", len(block.text.split()), block.at)
        elif not is_mentioned and phrase.without("not_data").has("data_mentions"):
            is_mentioned = True
            yield Description("mention", len(phrase.tokens), block.at)
