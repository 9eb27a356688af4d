"""Derive a rubric's weights from pairwise judgements."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal

import msgspec

from reprolens.errors import ReprolensError
from reprolens.model.ranking import DerivedWeights
from reprolens.ranking.judgements import FIRST_NAMES, RATIO_NAMES, SECOND_NAMES, Judgements, judges_in
from reprolens.ranking.ratings import open_tables
from reprolens.readers.tables import Table, name_key
from reprolens.readers.tables.cells import as_text
from reprolens.scoring import ahp, user_yaml, yaml_file
from reprolens.scoring.paper_rubric import PaperRubric, load_paper_rubric
from reprolens.scoring.rubric import Rubric, load_rubric

Family = Literal["paper", "readiness"]
FilePath = str | os.PathLike[str]


def derive_weights(
    tables: FilePath | Sequence[FilePath],
    *,
    sheets: Sequence[str] = (),
    family: Family | None = None,
    rubric: FilePath | None = None,
    name: str = "ahp",
) -> DerivedWeights:
    """Weights by AHP from tables of judgements, for the paper criteria or the repository categories.

    Without `family`, the names in the tables tell which. Several tables, sheets or values in a `judge`
    column are several judges. Judgements with a consistency ratio above 0.1 are refused.
    """
    families: tuple[Family, ...] = (family,) if family else ("paper", "readiness")
    known = {one: _names(base_rubric(one, None)) for one in families}
    headings = [
        *FIRST_NAMES,
        *SECOND_NAMES,
        *RATIO_NAMES,
        *(key for names in known.values() for key in names),
    ]
    opened = open_tables([tables] if isinstance(tables, str | os.PathLike) else tables, headings, sheets)
    family = max(families, key=lambda one: _mentions(next(iter(opened.values())), known[one]))
    names = _names(base_rubric(family, rubric))
    judges: dict[str, Judgements] = {}
    for label, table in opened.items():
        for judge, judgements in judges_in(table, label, names).items():
            if judges.setdefault(judge, judgements) is not judgements:
                raise ReprolensError(f"{table.label}: the judge '{judge}' is in an earlier table too.")
    return weigh(judges, family, rubric, name)


def weigh(
    judges: Mapping[str, Judgements], family: Family, rubric: FilePath | None = None, name: str = "ahp"
) -> DerivedWeights:
    """As `derive_weights`, from each judge's ratios by pair of names."""
    base = base_rubric(family, rubric)
    weights, joint, each = ahp.derive(list(subjects(base)), judges)
    bundled = rubric is None or rubric in yaml_file.bundled_names(family)
    fields: dict[str, Any] = {"extends": rubric or "default"} if bundled else msgspec.to_builtins(base)
    about = f"Weights by AHP, with lambda max {joint.lambda_max:.3f} and CR {joint.cr:.3f}."
    labels = {"name": name, "version": "1", "description": about}
    fields = labels | fields | labels
    # Ten digits let the exact scoring recover a ratio such as 7/29.
    rounded = {subject: float(f"{weight:.10g}") for subject, weight in weights.items()}
    if family == "paper":
        fields["weights"] = rounded
    else:
        categories = fields.get("categories", {})
        fields["categories"] = {key: categories.get(key, {}) | {"weight": w} for key, w in rounded.items()}
    return DerivedWeights(
        family=family,
        weights=weights,
        lambda_max=joint.lambda_max,
        cr=joint.cr,
        judges=each,
        rubric=user_yaml.dump(fields),
    )


def base_rubric(family: Family, source: FilePath | None) -> PaperRubric | Rubric:
    return load_paper_rubric(source) if family == "paper" else load_rubric(source)


def subjects(rubric: PaperRubric | Rubric) -> dict[str, str]:
    """What gets a weight, with its title."""
    if isinstance(rubric, PaperRubric):
        return {name: rule.title or name for name, rule in rubric.criteria.items()}
    return {key: rule.name for key, rule in rubric.categories.items()}


def _names(rubric: PaperRubric | Rubric) -> dict[str, str]:
    if isinstance(rubric, PaperRubric):
        return {key: scale.name for scale in rubric.scales() for key in scale.headings()}
    return {name_key(text): key for key, title in subjects(rubric).items() for text in (key, title)}


def _mentions(table: Table, names: Mapping[str, str]) -> int:
    cells = {name_key(as_text(cell)) for row in table.rows[:500] for cell in row}
    return len({names[key] for key in cells if key in names})
