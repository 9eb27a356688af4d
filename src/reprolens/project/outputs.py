"""Results that an artifact ships or describes."""

from collections.abc import Iterator
from itertools import islice

from reprolens.facts.code import Mention, Script
from reprolens.facts.project import Link, Outputs, Readme, Section
from reprolens.knowledge.vocabulary import words
from reprolens.project.layout import Layout, folder_roles, is_in, role_of_name
from reprolens.project.terms import Phrase, name_phrase
from reprolens.project.weights import trained_weights
from reprolens.readers.paths import name_of, shallow_first, stem_of, suffix_of

MAX_LISTED = 50
MAX_SHOWN = 5
_LOOSE_SUFFIXES = (
    ".png", ".pdf", ".svg", ".eps", ".jpg", ".csv", ".tsv",
    ".html", ".txt", ".out", ".xlsx", ".json",
)  # fmt: skip


def read_outputs(layout: Layout, scripts: tuple[Script, ...], readme: Readme) -> Outputs:
    described = [
        Mention("a section on results", at) for topic, at in readme.covers.items() if topic == "results"
    ]
    described += (Mention(link.target, link.at) for section in readme.sections for link in _pictures(section))
    return Outputs(
        folders=_folders(
            layout, {link.target for link in readme.links if link.image} - {d.text for d in described}
        ),
        described=tuple(described),
        loose=tuple(islice(filter(layout.is_filled, dict.fromkeys(_loose(layout, scripts))), MAX_SHOWN)),
        weights=tuple(islice(trained_weights(layout, scripts, readme), MAX_LISTED)),
    )


def _is_result(path: str) -> bool:
    suffix = suffix_of(path)
    is_code = suffix in words("layout", "not_data_suffixes") or suffix in words("literals", "config_suffixes")
    if (is_code and suffix not in words("layout", "result_suffixes")) or name_of(path)[0] == ".":
        return False
    name = name_phrase(stem_of(path))
    return not name.has("decorations", "layout") and not name.has("not_data_names", "layout")


def _folders(layout: Layout, illustrations: set[str]) -> tuple[str, ...]:
    """The README's own illustrations do not make a folder of results."""
    embedded = {name_of(target.partition("?")[0]) for target in illustrations}
    found: set[str] = set()
    for folder, paths in layout.by_folder.items():
        roles = folder_roles(folder)
        if "results" not in roles or not roles.isdisjoint(("docs", "tooling")):
            continue
        parts = folder.split("/")
        if parts[0] in found or len(found) >= MAX_LISTED:
            continue
        named = [index for index, part in enumerate(parts, 1) if "results" in role_of_name(part)]
        # A folder for a figure often holds the code and data that make it, and no result.
        plain = [
            index for index in named if not name_phrase(parts[index - 1]).has("figure_folders", "layout")
        ]
        top = "/".join(parts[: (plain or named)[0]])
        for path in paths if top not in found else ():
            is_shown = plain or (
                suffix_of(path) in words("layout", "shown_suffixes") and name_of(path) not in embedded
            )
            if is_shown and _is_result(path) and layout.is_filled(path):
                found.add(top)
                break
    return tuple(sorted(found, key=shallow_first))


def _pictures(section: Section) -> Iterator[Link]:
    """Those that show a result, by their names or by what is said just before."""
    said = section.heading
    for block in section.blocks if "aside" not in section.topics else ():
        for link in block.links:
            if link.image and not any(host in link.target for host in words("layout", "badge_hosts")):
                name = name_phrase(f"{stem_of(link.target)} {link.text}")
                context = Phrase(f"{said} {block.text[:200]}")
                is_said = section.heading and context.has("shows_results", "layout")
                is_said = is_said and not context.has("decorations", "layout")
                if not name.has("decorations", "layout") and (is_said or name.has("shows_results", "layout")):
                    yield link
        said = "output" if block.kind == "code" else block.text[-100:] or said


def _loose(layout: Layout, scripts: tuple[Script, ...]) -> Iterator[str]:
    """Files that the code writes, and files that are named as results."""
    for script in scripts:
        for name in [name_of(item.path).lower() for item in script.accesses if item.action == "write"]:
            yield from filter(_is_result, layout.files.named(name)[:1])
    for path in layout.files.with_suffix(*_LOOSE_SUFFIXES):
        name = path[path.rfind("/") + 1 :].lower()
        if "result" in name or "out" in name or "fig" in name or "plot" in name or "expected" in name:
            is_named = name_phrase(stem_of(path)).has("result_names", "layout")
            if is_named and not is_in(path, "docs", "tooling", "tests") and _is_result(path):
                yield path
