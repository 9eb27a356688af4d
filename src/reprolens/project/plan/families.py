"""Scripts that a document means together: by a pattern, `fig_N.py`, or an example, 'e.g. `fig_1.py`'."""

import re
from fnmatch import fnmatchcase

from reprolens.project.layout import Layout
from reprolens.project.plan.ordering import natural
from reprolens.project.terms import Phrase
from reprolens.readers.paths import folder_of, name_of, stem_of, suffix_of

MAX_MEMBERS = 100
MAX_COMPARED = 2000
SCRIPT_WORD = re.compile(r"(?<!\S)\S+\.(?:py|ipynb|[Rr]|jl|m|sh|do)(?!\S)")
_VARYING = re.compile(
    r"<[^<>]*+>|\{[^{}]*+\}|\[[^\[\]]*+\]|[*#?]+|(?<![A-Z])[XN]++(?![A-Za-z])|(?<=_)[xni](?=\.)"
)


def family_of(given: str, said: str, layout: Layout) -> list[str]:
    """The name with each member's in its place, or the name alone. `said` are the words that lead to it."""
    name = name_of(given)
    if shipped := layout.files.named(name.lower()):
        phrase = Phrase(said)
        is_example = phrase.has("examples", "plan") and phrase.has("each", "plan")
        pattern = re.sub(r"\d+[a-z]?", "[0-9]*", name, count=1) if is_example else name
        paths = layout.inside(folder_of(shipped[0]))
    else:
        pattern = _VARYING.sub("*", name, count=1)
        paths = layout.files.with_suffix(f".{suffix_of(name)}")
    if "*" not in pattern or len(stem_of(pattern)) < 4:
        return [given]
    members = {name_of(path) for path in paths[:MAX_COMPARED] if fnmatchcase(name_of(path), pattern)}
    return [given.removesuffix(name) + member for member in sorted(members, key=natural)[:MAX_MEMBERS]] or [
        given
    ]
