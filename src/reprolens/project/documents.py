"""Reads a document into sections that know their topics."""

from msgspec.structs import replace

from reprolens.errors import UnreadableError
from reprolens.facts.project import Section, Topic
from reprolens.knowledge.vocabulary import words
from reprolens.project.markup import read_sections
from reprolens.project.terms import Phrase, name_phrase
from reprolens.project.topics import is_plain_heading, topics_of
from reprolens.readers.paths import stem_of, suffix_of
from reprolens.readers.project_files import ProjectFiles, as_text
lazy from reprolens.project.markup.formatted import pdf_as_text, rtf_as_text, word_as_html
lazy from reprolens.workers.parsing import run_limited

MAX_DOCUMENT_BYTES = 2**20
MAX_FORMATTED_BYTES = 50 * 2**20
_TYPED = str.maketrans("“”‘’\xa0", "\"\"'' ")
"""A word processor curls the quotes of a command."""


def is_document(path: str) -> bool:
    return suffix_of(path) in words("layout", "document_suffixes") or not suffix_of(path)


def read_document(files: ProjectFiles, path: str, *, main: bool = False) -> list[Section]:
    """No sections where it could not be read, which is recorded."""

    named = frozenset() if main else topics_of(" ".join(name_phrase(stem_of(path)).tokens))
    return with_topics(files.attempt(path, lambda path: _sections(files, path)) or [], named, has_title=main)


def _sections(files: ProjectFiles, path: str) -> list[Section]:
    suffix = suffix_of(path)
    if suffix not in words("layout", "formatted_suffixes"):
        return read_sections(path, as_text(files.data(path, MAX_DOCUMENT_BYTES)))
    # Word processors save each of these formats, and plain text, under the others' names.
    data = files.data(path, MAX_FORMATTED_BYTES)
    if b"%PDF-" in data[:1024]:
        text, markup = run_limited(pdf_as_text, str(files.listing.root / path)), "txt"
    elif data.startswith(b"{\\rtf"):
        text, markup = run_limited(rtf_as_text, data), "txt"
    elif data.startswith(b"PK") and b"word/" in data:
        text, markup = run_limited(word_as_html, data), "html"
    elif suffix == "rtf":
        text, markup = as_text(data), "txt"
    else:
        raise UnreadableError(f"this .{suffix} file cannot be read. Save it as Markdown, PDF or .docx")
    if len(text) > MAX_DOCUMENT_BYTES:
        raise UnreadableError(f"its text is longer than the limit of {MAX_DOCUMENT_BYTES:,} characters")
    return read_sections(path, text.translate(_TYPED), markup)


def with_topics(
    sections: list[Section], named: frozenset[Topic] = frozenset(), *, has_title: bool = False
) -> list[Section]:
    """A section has the topics of its heading, or else those of the nearest heading above it that has any.

    The title of a README names the project, so 'Data and code for ...' gives no topic.
    """
    above: list[tuple[int, frozenset[Topic]]] = [(-1, named)]
    result = []
    for section in sections:
        own = topics_of(section.heading)
        if has_title and section.heading:
            has_title = False
            own = own if is_plain_heading(section.heading) else frozenset()
        while above[-1][0] >= section.level:
            above.pop()
        inherited = above[-1][1]
        is_aside = "aside" in inherited and section.level > 2 and "data" not in own
        topics = inherited if is_aside else own or inherited
        if "data" in inherited and "aside" not in own:
            topics |= {"data"}
        # Authors often set the whole document at a level below its table of contents.
        is_contents = "aside" in own and Phrase(section.heading).has("contents")
        above.append((section.level or 99, inherited if is_contents else topics))
        result.append(replace(section, topics=topics))
    return result
