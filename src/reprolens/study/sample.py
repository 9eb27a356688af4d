"""How many papers to rate, and which."""

import os
from collections import Counter
from hashlib import sha256
from math import ceil
from statistics import NormalDist

from msgspec.structs import asdict

from reprolens.errors import ReprolensError
from reprolens.model.study import Sample, SampleSize
from reprolens.ranking.ratings import ID_NAMES, TITLE_NAMES, identity
from reprolens.readers.tables import read_table
from reprolens.readers.tables.cells import as_text
from reprolens.study.labels import drop_totals, listed


def sample_size(
    population: int, *, confidence: float = 0.95, margin: float = 0.05, proportion: float = 0.5
) -> SampleSize:
    """Cochran's formula with the correction for a finite population, rounded up."""
    if not 1 <= population <= 10**12:
        raise ReprolensError(f"population: {population:,} is not from 1 to a trillion")
    for name, share in {"confidence": confidence, "margin": margin, "proportion": proportion}.items():
        if not 1e-6 <= share <= 1 - 1e-6:
            raise ReprolensError(f"{name}: {share:g} is not a share between 0 and 1. Write 5% as 0.05.")
    unbounded = (NormalDist().inv_cdf((1 + confidence) / 2) / margin) ** 2 * proportion * (1 - proportion)
    size = min(population, ceil(unbounded * population / (population - 1 + unbounded)))
    return SampleSize(
        population=population, size=size, confidence=confidence, margin=margin, proportion=proportion
    )


def draw_sample(
    papers: int | str | os.PathLike[str],
    *,
    sheet: str | None = None,
    id_column: str | None = None,
    confidence: float = 0.95,
    margin: float = 0.05,
    proportion: float = 0.5,
    seed: int = 0,
) -> Sample:
    """Draw from a table with a row for each paper. Given only their number, say how many to draw.

    Papers are ordered by a hash of the seed and their id, so the draw is the same on every machine and
    for any order of the rows.
    """
    settings = {"confidence": confidence, "margin": margin, "proportion": proportion}
    if isinstance(papers, int):
        return Sample(**asdict(sample_size(papers, **settings)), seed=seed)
    table = read_table(papers, sheet, [*ID_NAMES, *TITLE_NAMES, id_column or ""])
    notes = drop_totals(table)
    if not table.rows:
        raise ReprolensError(f"{table.label}: no papers under the header.")
    column = table.column(id_column) if id_column else table.find(*ID_NAMES, *TITLE_NAMES) or 0
    ids = table.texts(column)
    rows: dict[str, int] = {}
    for at, name in enumerate(ids):
        if not name:
            raise table.error(at, column, "the paper has no id. Name another column with --id-column.")
        rows.setdefault(identity(name), at)
    counts = Counter(map(identity, ids))
    repeated = [ids[at] for key, at in rows.items() if counts[key] > 1]
    if repeated:
        notes.append(f"Listed more than once, and counted once: {listed(repeated)}.")
    needed = sample_size(len(rows), **settings)
    order = sorted(rows, key=lambda key: sha256(f"{seed}:{key}".encode(errors="replace")).digest())
    drawn = [rows[key] for key in order[: needed.size]]
    return Sample(
        **asdict(needed),
        source=table.label,
        seed=seed,
        ids=tuple(ids[at] for at in drawn),
        header=tuple(table.header),
        rows=tuple(tuple(map(as_text, table.rows[at])) for at in drawn),
        notes=tuple(notes),
    )
