"""Gathers the numbers of a run, and seeks a document's statements among them."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from reprolens.comparison.cells import shown_by
from reprolens.comparison.claims.echoes import Echoes
from reprolens.comparison.claims.labelling import Source
from reprolens.comparison.claims.matching import Matcher
from reprolens.comparison.claims.sightings import Sighting, file_sightings, text_sightings
from reprolens.comparison.claims.statements import Statement
from reprolens.comparison.formats import format_of
from reprolens.comparison.numbers import Tolerance
from reprolens.comparison.outputs import Budget
from reprolens.comparison.provenance import Provenance
from reprolens.comparison.recording import Recording
from reprolens.errors import UnreadableError
from reprolens.facts.artifact import Facts
from reprolens.model.results import Claim
from reprolens.readers.paths import suffix_of

_MAX_BYTES = 2**22
_MAX_FILES, _MAX_NUMBERS = 500, 100_000


def find_claims(
    statements: Sequence[Statement],
    facts: Facts,
    recordings: Sequence[Recording],
    provenance: Provenance,
    tolerance: Tolerance,
    budget: Budget,
) -> list[Claim]:
    def read(path: str, file: Path, shipped: Path | None = None) -> list[Sighting]:
        try:
            return budget.run(_sightings_in, path, file, shipped)
        except UnreadableError:
            return []

    def files() -> Iterator[Source]:
        made = [
            path for path in provenance.written if path not in provenance.copies and _may_hold_claims(path)
        ]
        for path in sorted(made, key=lambda path: first.file(path).stat().st_size)[:_MAX_FILES]:
            shipped = facts.listing.root / path if path in provenance.shipped else None
            ours, *again = (read(path, run.file(path), shipped) for run in recordings)
            step = provenance.written[path]
            yield Source(path, step.name, ours, again, step.succeeded)

    def printed() -> Iterator[Source]:
        for step in first.steps:
            turns = [(run, again) for run in recordings for again in run.repeats_of(step, first)]
            for cell in step.cells:
                texts = (shown_by(again.cells.get(cell, [])).text[-_MAX_BYTES:] for _, again in turns)
                ours, *again = map(text_sightings, texts)
                yield Source(f"{step.name}:cell {cell}", step.name, ours, again, step.succeeded)
            for stream in range(0 if step.cells else len(step.printed)):
                ours, *again = (read("printed.log", run.folder / turn.printed[stream]) for run, turn in turns)
                yield Source(
                    f"{('output', 'standard error')[stream]} of {step.name}",
                    step.name,
                    ours,
                    again,
                    step.succeeded,
                )

    first = recordings[0]
    sources, room = [], _MAX_NUMBERS
    for kind in (printed, files) if statements else ():
        for source in kind():
            sources.append(source)
            if (room := room - len(source.sightings)) < 0:
                break
    echoes = Echoes(provenance, lambda path: read(path, facts.listing.root / path))
    return Matcher(sources, tolerance, echoes.origin).claims(statements)


def _may_hold_claims(path: str) -> bool:
    return format_of(path) not in ("picture", "other") or not suffix_of(path)


def _sightings_in(path: str, file: Path, shipped: Path | None) -> list[Sighting]:
    """This runs in the worker process. Of a long log it reads the end; other long files are data."""
    size = file.stat().st_size
    if size > _MAX_BYTES and format_of(path) not in ("log", "text"):
        return []
    with file.open("rb") as stream:
        if size > _MAX_BYTES:
            stream.seek(size - _MAX_BYTES)
        data = stream.read(_MAX_BYTES)
    found = file_sightings(path, data)
    if (
        shipped
        and 0 < shipped.stat().st_size < size <= _MAX_BYTES
        and data.startswith(old := shipped.read_bytes())
    ):
        return found[len(file_sightings(path, old)) :]  # The run only added to a shipped file.
    return found
