"""Rubrics of both families, for artifacts and for papers."""

import os

from reprolens.scoring import paper_rubric, rubric, yaml_file
from reprolens.scoring.paper_rubric import PaperRubric, load_paper_rubric
from reprolens.scoring.rubric import Rubric, load_rubric
from reprolens.scoring.user_yaml import read_fields


def open_rubric(source: str | os.PathLike[str], *, paper: bool = False) -> Rubric | PaperRubric:
    """A rubric of the family that its name or its fields show; `paper` settles it where they don't."""
    return load_paper_rubric(source) if paper or _is_for_papers(source) else load_rubric(source)


def bundled_rubrics() -> list[tuple[str, str, str]]:
    """Family, name and description."""
    return [
        (family, name, open_rubric(name, paper=family == paper_rubric.FAMILY).description)
        for family in (rubric.FAMILY, paper_rubric.FAMILY)
        for name in yaml_file.bundled_names(family)
    ]


def _is_for_papers(source: str | os.PathLike[str]) -> bool:
    names = [*{*yaml_file.bundled_names(paper_rubric.FAMILY)} - {*yaml_file.bundled_names(rubric.FAMILY)}]
    if not os.path.isfile(source):
        return source in names
    fields = read_fields(source)
    telling = set(PaperRubric.__struct_fields__) - set(Rubric.__struct_fields__)
    return bool(telling & fields.keys()) or fields.get("extends") in names
