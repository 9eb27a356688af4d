"""What a catalogue says of an artifact: its languages and its licence."""

import re
from collections import Counter

from reprolens.errors import UnreadableError
from reprolens.facts.artifact import Facts
from reprolens.knowledge.vocabulary import table
from reprolens.text import decode

_SPELLINGS = {"matlab": "MATLAB"}
_LICENCE_HEAD = 2_000
"""Bytes. Further down, a licence's text names other licences."""


def languages_of(facts: Facts) -> tuple[str, ...]:
    """Most code first, whether it was read or not."""
    sizes: Counter[str] = Counter()
    for script in facts.scripts:
        if script.lines and script.language != "other":
            name = _SPELLINGS.get(script.language, script.language.title())
            sizes[name] += sum(map(len, script.text.values()))
    for path, language in facts.other_code.items():
        if path not in facts.script_at and not (language == "JavaScript" and facts.scripts):
            sizes[language] += facts.listing.size(path)
    return tuple(name for name, _ in sizes.most_common())


def licence_of(facts: Facts) -> str | None:
    """Its SPDX name, or the path of a licence file whose text we do not know."""
    path = facts.project.metadata.get("licence")
    if path is None:
        return None
    try:
        head = decode(facts.listing.read(path, _LICENCE_HEAD, head=True))
    except UnreadableError:
        return path
    text = " ".join(re.findall(r"[a-z0-9]+(?:\.\d)?", head.lower()))
    known = table("licences").items()
    return next((name for name, phrases in known if all(phrase in text for phrase in phrases)), path)
