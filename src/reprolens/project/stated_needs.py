"""What a README's sentences say that a run needs: time, memory, a GPU, and data to be fetched by hand."""

import re
from collections.abc import Iterable, Iterator

from reprolens.facts.project import Section
from reprolens.model.inventory import Need, NeedKind
from reprolens.project.sentences import located_sentences, pattern
from reprolens.project.terms import Phrase

MAX_STATED_NEEDS = 100
MAX_QUOTE = 200
_HINT = re.compile(r"minute|hour|\bday|week|\dh\b|\bmins?\b|\bhrs?\b|[gt]i?b\b|gpu|cuda|download|obtain")
_SETTING_UP = re.compile(r"install|binder|environment|docker")
_KINDS: tuple[NeedKind, ...] = ("gpu", "time", "memory", "data")


def read_stated_needs(sections: Iterable[Section]) -> Iterator[Need]:
    for section in sections:
        if "aside" in section.topics or Phrase(section.heading).has("spare_headings", "plan"):
            continue
        # Under 'Requirements', a bare '32 GB of RAM' is a need, and so is '2 hours' under 'Running time'.
        is_listed = "requirements" in section.topics or re.search(r"(?i)run(?:ning)? ?time", section.heading)
        for block in section.blocks:
            if block.kind != "code" and _HINT.search(block.text.lower()):
                for sentence, at in located_sentences(block):
                    quote = " ".join(sentence.split())
                    is_entry = is_listed and block.kind == "item" and len(quote) < MAX_QUOTE // 2
                    for kind in _kinds_in(("needs " if is_entry else "") + quote.lower(), section):
                        shown = (
                            quote if len(quote) <= MAX_QUOTE else quote[:MAX_QUOTE].rsplit(" ", 1)[0] + "…"
                        )
                        yield Need(kind, f"The README says: {shown}", at.path, at.line, at.cell)


def _kinds_in(sentence: str, section: Section) -> Iterator[NeedKind]:
    for kind in _KINDS:
        is_of_install = kind in ("time", "data") and (
            _SETTING_UP.search(sentence) or section.topics == {"install"}
        )
        is_waived = kind in ("gpu", "data") and pattern("not_needed").search(sentence)
        if pattern(f"needs_{kind}").search(sentence) and not is_of_install and not is_waived:
            yield kind
