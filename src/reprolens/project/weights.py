"""Trained weights that an artifact ships or links to."""

from collections.abc import Iterator

from reprolens.facts.code import Mention, Script
from reprolens.facts.project import Readme
from reprolens.knowledge.vocabulary import words
from reprolens.model.location import Location
from reprolens.project.hosts import place_of
from reprolens.project.layout import Layout, is_in
from reprolens.project.terms import Phrase, name_phrase
from reprolens.readers.literals import is_url
from reprolens.readers.paths import suffix_of


def trained_weights(layout: Layout, scripts: tuple[Script, ...], readme: Readme) -> Iterator[Mention]:
    plain, weak = words("layout", "weight_suffixes"), words("layout", "weak_weight_suffixes")
    for path in layout.files.with_suffix(*(f".{suffix}" for suffix in sorted(plain | weak))):
        is_named = suffix_of(path) in plain or name_phrase(path.rpartition(".")[0]).has("weights", "layout")
        if is_named and not is_in(path, "tests") and layout.is_filled(path):
            yield Mention(path, Location(path))
    for section in readme.sections:
        for block in section.blocks:
            links = [link for link in block.links if not link.image and is_url(link.target)]
            is_said = bool(links) and Phrase(f"{section.heading} {block.text}").has(
                "linked_weights", "layout"
            )
            for link in links:
                if suffix_of(link.target.partition("?")[0]) in plain or (is_said and place_of(link.target)):
                    yield Mention(link.target, link.at)
    for script in scripts:
        yield from (url for url in script.urls if suffix_of(url.text.partition("?")[0]) in plain)
