"""The lists that `conda list --export` and `--explicit` write, often under pip's file names."""

import re

from reprolens.ecosystems.draft import Draft
from reprolens.facts.environment import Manifest

_CONDA_LINE = r"[\w.-]+=[\w.+!*]+(?:=\S+)?"


def is_conda_list(text: str, lines: list[str]) -> bool:
    if "@EXPLICIT" in lines:
        return True
    in_conda_form = sum("==" not in line and bool(re.fullmatch(_CONDA_LINE, line)) for line in lines)
    headed = "conda create --name" in text[:400]
    with_builds = any(line.count("=") == 2 and "==" not in line for line in lines)
    return in_conda_form > len(lines) / 2 and (headed or with_builds)


def read_conda_list(draft: Draft, lines: list[tuple[int, str]]) -> Manifest:
    explicit = False
    for number, line in lines:
        if line == "@EXPLICIT":
            explicit = True
        elif line.endswith("=pypi_0"):
            draft.add_metadata(line.removesuffix("=pypi_0").replace("=", "=="), draft.line(number))
        else:
            draft.add_conda(line, draft.line(number))
    platform = re.search(r"(?m)^# platform: (\S+)", draft.text)
    return draft.finish(
        "conda-explicit" if explicit else "conda-list",
        locked=explicit and bool(draft.requirements),
        platform=platform[1] if platform else None,
    )
