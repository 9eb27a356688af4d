"""Everything that an artifact says and holds about its data."""

import re
from collections.abc import Iterator
from itertools import islice

from reprolens.facts.code import Mention, Script
from reprolens.facts.project import Configuration, Data, Pointer, Readme, Task, Workflow
from reprolens.model.location import Location
from reprolens.project import data_files, fetching, pointers
from reprolens.project.descriptions import data_documents, describe
from reprolens.project.documents import with_topics
from reprolens.project.hosts import accessions_in, place_of
from reprolens.project.layout import Layout, is_in
from reprolens.project.markup import read_cells
from reprolens.project.restrictions import MAX_RESTRICTIONS, read_restrictions
from reprolens.readers.literals import urls_in

_ORDER = ("archive", "database", "code_host", "other_url")


def read_data(
    layout: Layout,
    scripts: tuple[Script, ...],
    readme: Readme,
    tasks: tuple[Task, ...],
    workflows: tuple[Workflow, ...],
    configuration: Configuration,
) -> Data:
    analysis = [
        script for script in scripts if not script.has_tests and not is_in(script.path, "tests", "tooling")
    ]
    documents = data_documents(layout, readme)
    downloads = [item for script in analysis for item in script.downloads]
    downloads += fetching.downloads_of(layout, tasks, workflows)
    downloads = [item for item in downloads if "://[" not in item.text]  # A template's placeholder.
    in_readme = list(pointers.in_documents(s for s in readme.sections if s.at.path not in documents))
    found = [
        *pointers.in_documents(section for sections in documents.values() for section in sections),
        *in_readme,
        *pointers.in_downloads(downloads),
        *(pointer for script in analysis for pointer in (*pointers.in_code(script), *_in_notebook(script))),
    ]
    rules = dict.fromkeys([item.text for item in configuration.read] + [item.at.path for item in workflows])
    rules |= dict.fromkeys(task.at.path for task in tasks if task.analysis)
    for path in rules:
        found += _in_settings(path, layout.text(path))
    distinct: dict[str, Pointer] = {}
    for pointer in sorted(found, key=lambda pointer: _ORDER.index(pointer.kind)):
        distinct.setdefault(pointer.target, pointer)
    said = {
        section.at: section for found in (*documents.values(), readme.sections) for section in found
    }.values()
    files = data_files.committed(layout)
    return Data(
        descriptions=tuple(describe(documents, readme, in_readme)),
        pointers=tuple(distinct.values()),
        files=tuple(islice(filter(layout.is_filled, files), data_files.MAX_LISTED)),
        read=data_files.read_by(layout, analysis, files) or data_files.read_by_rules(layout, rules, files),
        downloads=tuple(downloads),
        tracked=tuple(fetching.tracked(layout)),
        restrictions=tuple(islice(read_restrictions(said), MAX_RESTRICTIONS)),
    )


def _in_notebook(script: Script) -> Iterator[Pointer]:
    cells = script.notebook.prose if script.notebook else ()
    for cell in cells:
        text = cell.text
        if ";base64," in text:  # A pasted picture is most of the cell, and spells any word by chance.
            text = re.sub(r";base64,[\w+/=]++", "", text)
        if (("://" in text or "doi" in text) and ("ata" in text or "ownload" in text)) or accessions_in(
            text, limit=1
        ):
            yield from pointers.in_documents(with_topics(read_cells(script.path, [Mention(text, cell.at)])))


def _in_settings(path: str, text: str) -> Iterator[Pointer]:
    """Workflows and their configuration name the inputs that they fetch."""
    for number, line in enumerate(text.split("\n") if "://" in text or accessions_in(text) else (), 1):
        line = line.partition("# ")[0]
        for url in urls_in(line):
            if (place := place_of(url)) and place.is_data:
                yield Pointer(place.kind, url, Location(path, None, number))
        yield from (
            Pointer("database", match[0], Location(path, None, number)) for match in accessions_in(line)
        )
