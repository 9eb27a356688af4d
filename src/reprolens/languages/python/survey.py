"""The facts that a Python file's text gives, without following what it does."""

import re
from functools import cache

from msgspec import Struct

from reprolens.facts.code import Mention, Script
from reprolens.knowledge.vocabulary import table, words
from reprolens.languages.python.context import context_of
from reprolens.languages.python.imports import read_imports
from reprolens.languages.python.outline import (
    comments_in,
    filled_lines,
    holds_tests,
    read_outline,
    silent_handlers,
)
from reprolens.languages.python.randomness import random_calls, read_randomness
from reprolens.languages.python.removed import read_usages, removed_names
from reprolens.languages.python.strings import collect_strings
from reprolens.languages.python.syntax import newest_feature
from reprolens.languages.python.unit import Unit
from reprolens.languages.python.uses import Use, Uses, Watchlist
from reprolens.readers.literals import Literals

REACHES_OUT = ("download", "fetch", "shell")
_MAIN_GUARD = re.compile(r'\nif[ (]+(?:__name__ *(?:==|in|is)|"+ *== *__name__)')
_ASKS_FOR_GPU = re.compile(
    r"""(?:cuda(?<=["']cuda)(?::[^"'\n]{0,20})?|gpu(?<=["'/]gpu)(?:_hist|:\d)?|GPU:\d|CUDA_VISIBLE_DEVICES)["']"""
    r"""|(?:gpu|cuda) ?= ?True"""
)


class Survey(Struct):
    unit: Unit
    script: Script
    """Without what the flow adds, and without the literals, which magics may add to."""
    literals: Literals
    uses: Uses
    signs: list[tuple[Use, str]]
    commented_cells: int


@cache
def _watchlist() -> Watchlist:
    known = table("python")
    signs = [(name, role) for role, names in known["signs"].items() for name in names.split()]
    signs += [(name, role) for role in REACHES_OUT for name in known["effects"][role].split()]
    return Watchlist(signs=signs, randomness=random_calls(), removed=removed_names())


def survey_of(unit: Unit) -> Survey:
    source = unit.source
    imports = read_imports(source)
    uses = Uses(source, imports)
    found = uses.by_topic(_watchlist())
    draws, seeds = read_randomness(uses, found["randomness"])
    signs = [(use, role) for use, role in found["signs"] if not context_of(source, use.start).dead]
    outline = read_outline(source)
    comments = [comments_in(parts) for parts in source.parts]
    literals = Literals()
    collect_strings(source, outline.docstrings, literals)
    source.parts.clear()  # Nothing else needs the tokens.
    feature = newest_feature(source.mask)
    script = Script(
        path=source.path,
        language="python",
        lines=filled_lines(source.text),
        comment_lines=outline.docstring_lines + sum(comments),
        imports=imports.statements,
        silent_handlers=silent_handlers(source),
        draws=draws,
        seeds=seeds,
        public_definitions=outline.public,
        undocumented=outline.undocumented,
        has_tests=holds_tests(source, imports.packages),
        options=next((source.at(use.start) for use, role in signs if role == "options"), None),
        gpu=_gpu(uses, signs),
        has_main_guard="__name__" in source.mask and bool(_MAIN_GUARD.search(source.mask)),
        usages=read_usages(uses, found["removed"]),
        newest_syntax=(feature[0], Mention(feature[1], source.at(feature[2]))) if feature else None,
    )
    return Survey(unit, script, literals, uses, signs, len(comments) - comments.count(0))


def _gpu(uses: Uses, signs: list[tuple[Use, str]]) -> Mention | None:
    source = uses.source
    for use, role in signs:
        if role == "gpu":
            return Mention(use.name, source.at(use.start))
    if not uses.imports.packages.isdisjoint(words("python", "gpu_packages")):
        for item in uses.imports.statements:
            if item.module.partition(".")[0] in words("python", "gpu_packages") and not item.guarded:
                return Mention(item.module, item.at)
    if "cuda" in source.text or "gpu" in source.text or "GPU" in source.text or "CUDA" in source.text:
        for match in _ASKS_FOR_GPU.finditer(source.text):
            if source.mask[match.end() - 1] != " " and source.mask[match.end() : match.end() + 1] != '"':
                return Mention(match[0].strip("\"'"), source.at(match.start()))
    return None
