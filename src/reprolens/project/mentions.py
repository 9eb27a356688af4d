"""The scripts that a document's sentences name, and whether they tell the reader to run them."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple
from urllib.parse import unquote

from reprolens.facts.project import Block
from reprolens.knowledge.vocabulary import words
from reprolens.project.layout import Layout
from reprolens.project.sentences import MAX_SENTENCE, MAX_SENTENCES
from reprolens.project.terms import Phrase, sentences

Force = Literal["told", "described", "named"]
"""The reader is told to run it, it is said to make results, or it is only named."""
_SUFFIX = re.compile(r"(?<=[\w)*>}])\.(?:py|ipynb|[Rr]|[Rr]md|qmd|jl|m|sh|do|sas)\b(?!\.\w|[/-])")
_NOTEBOOK = re.compile(r"(?<![\w.-])([\w-]++) notebook\b")
_OPENS = re.compile(r"(?i)\b(?:open|(?:start|begin) (?:with|from|at))(?: the)?(?: notebook)?\W*$")
_IN_SESSION = re.compile(
    r"""(?:\b(?:source|render|knit|include|run) ?\((?:input ?= ?)?|^\.? ?(?:do|run|%run) )["']?$"""
)


class ScriptMention(NamedTuple):
    name: str
    offset: int
    """In the text of its block."""
    force: Force
    sentence: str
    is_object: bool = False
    """It follows 'run' or 'we provide' at once, so the sentence plainly means a file of the artifact."""


def pieces_of(block: Block) -> Iterator[tuple[int, str]]:
    """The sentences of a block with their offsets. A line that starts with a file's name starts one too."""
    starts = {offset for offset, _ in sentences(block.text)} if block.kind != "code" else {0}
    opening = (
        r"\n" if block.kind == "code" else r"\n(?=\W{0,3}\d*+\W{0,3}[\w/.-]+\.\w+\W*?(?: [-:–—(]|:|\n|$))"
    )
    starts.update(match.end() for match in re.finditer(opening, block.text))
    edges = [*sorted(starts), len(block.text)][: MAX_SENTENCES + 1]
    for start, end in pairwise(edges):
        yield start, block.text[start:end][:MAX_SENTENCE]


def mentions_in(block: Block, layout: Layout, *, is_listed: bool, is_usage: bool) -> Iterator[ScriptMention]:
    """`is_listed`: the block follows 'Run these:'. `is_usage`: its heading is on running."""
    links = [link for link in block.links[:MAX_SENTENCES] if not link.image and _SUFFIX.search(link.target)]
    if block.kind == "code" and (block.language in ("matlab", "octave", "stata") or ">>" in block.text):
        yield from _without_suffix(block, layout)
    if not links and not _SUFFIX.search(block.text) and " notebook" not in block.text:
        return
    for start, sentence in pieces_of(block):
        named = {offset: (name, name) for offset, name in _names(sentence, layout)}
        for link in links:
            if 0 <= (offset := link.offset - start) < len(sentence):
                named = {at: item for at, item in named.items() if not 0 <= at - offset < len(link.text)}
                named[offset] = (unquote(link.target.partition("#")[0].partition("?")[0]), link.text)
        plain = sentence
        for offset, (_, shown) in named.items():
            plain = plain[:offset] + " " * len(shown) + plain[offset + len(shown) :]
        force: Force = "named"
        for count, (offset, (name, _)) in enumerate(sorted(named.items())):
            before, after = plain[:offset], plain[offset:]
            if _IN_SESSION.search(before) and (block.kind == "code" or "(" in before[-10:]):
                yield ScriptMention(name, start + offset, "told", sentence, True)
                continue
            leads_item = not count and not start * (block.kind == "item") and len(before.split()) < 6
            # In 'a.py and b.py', what holds for the first holds for the second.
            if force == "named" or not re.search(r"   (?:,|and|, and) +$", before):
                force = _force(
                    before, after, is_first=not count, is_listed=is_listed and leads_item, is_usage=is_usage
                )
            is_object = re.search(
                r"(?i)\b(?:run|execute|we provide)(?: the| a)?(?: script| notebook| file)?\W*$", before
            )
            yield ScriptMention(name, start + offset, force, sentence, bool(is_object))


def _without_suffix(block: Block, layout: Layout) -> Iterator[ScriptMention]:
    """MATLAB and Stata start a script by its bare name."""
    for line in re.finditer(r"(?m)^(?:>> ?|\. )?(do )?([\w/]++);?$", block.text):
        name = f"{line[2]}.{'do' if line[1] else 'm'}"
        if layout.find(name):
            yield ScriptMention(name, line.start(), "told", line[0], True)


def _names(sentence: str, layout: Layout) -> Iterator[tuple[int, str]]:
    for bare in _NOTEBOOK.finditer(sentence) if " notebook" in sentence else ():
        if layout.files.named(f"{bare[1].lower()}.ipynb"):
            yield bare.start(), f"{bare[1]}.ipynb"
    for suffix in _SUFFIX.finditer(sentence):
        head = sentence[max(0, suffix.end() - 150) : suffix.end()]
        name = re.split(r"""[\s"'`‘’“”(\[*,;:|<>=]""", head)[-1].lstrip("─-")
        if pattern := re.search(r"(?<![\w./-])[\w./-]++(?:\*|<\w++>|\{\w++\})[\w.-]++$", head):
            name = pattern[0]
        # A name may hold spaces. The longest that the artifact has is meant.
        spaced = (head[gap.end() :] for gap in re.finditer(r"""^|[\s"'`‘“(\[/]""", head))
        longer = next((given for given in spaced if layout.files.named(given.lower())), "")
        name = max(name, longer, key=len)
        if "//" not in name and len(name) > len(suffix[0]):
            yield suffix.end() - len(name), name


def _force(before: str, after: str, *, is_first: bool, is_listed: bool, is_usage: bool) -> Force:
    whole, rest = Phrase(f"{before} {after}"), Phrase(after)
    if whole.has("forbidding", "plan"):
        return "named"
    tokens = Phrase(before).tokens
    if whole.has("purposes", "plan") and "we provide" in " ".join(tokens[-4:]):
        return "told"
    verbs = words("plan", "run_verbs")
    if is_usage or whole.has("purposes", "plan") or _OPENS.search(before):
        verbs |= words("plan", "weak_verbs")
    last = max((index for index, token in enumerate(tokens) if token in verbs), default=None)
    if (
        last is not None
        and len(tokens) - last <= 14
        and words("plan", "pointing").isdisjoint(tokens[last:][-6:])
    ):
        is_part = not {"alone", "independently", "individually", "separately"}.isdisjoint(whole.tokens)
        return "described" if is_part else "told"
    if not is_first or not words("plan", "pointing").isdisjoint(tokens[-4:]):
        return "named"
    if is_listed or whole.has("principal", "plan"):
        return "told"
    if Phrase(" ".join(rest.tokens[:6])).has("passive", "plan") or rest.tokens[-3:-1] == ["run", "this"]:
        return "described" if "independently" in rest.tokens else "told"
    makes_results = whole.has("exhibits", "plan") and (
        whole.has("producing", "plan") or len(whole.tokens) < 12
    )
    return "described" if makes_results or (is_usage and len(tokens) < 3) else "named"


def introduces_list(sentence: str) -> bool:
    """'Run the scripts in this order:'"""
    phrase = Phrase(sentence)
    is_open = sentence.rstrip().endswith(":") or "following" in phrase.tokens
    return is_open and phrase.has("run_verbs", "plan") and not phrase.has("forbidding", "plan")
