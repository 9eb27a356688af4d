"""Gathers the facts of one Python file."""

import re
from collections.abc import Callable
from functools import cache

from reprolens.readers.facts.code import Mention, Script
from reprolens.readers.literals import Literals, is_data_download, is_url
from reprolens.readers.python.context import context_of
from reprolens.readers.python.flow.interpreter import Interpreter
from reprolens.readers.python.flow.trace import Trace
from reprolens.readers.python.imports import read_imports
from reprolens.readers.python.ipython import MAGIC
from reprolens.readers.python.outline import (
    comments_in,
    filled_lines,
    holds_tests,
    read_outline,
    silent_handlers,
)
from reprolens.readers.python.randomness import random_calls, read_randomness
from reprolens.readers.python.removed import read_usages, removed_names
from reprolens.readers.python.source import Source
from reprolens.readers.python.strings import collect_strings
from reprolens.readers.python.syntax import newest_feature
from reprolens.readers.python.unit import Unit
from reprolens.readers.python.uses import Use, Uses, Watchlist
from reprolens.readers.shell import download_of, literals_of
from reprolens.readers.vocabulary import table, words
from reprolens.results.location import Location

_MAIN_GUARD = re.compile(r'\nif[ (]+(?:__name__ *(?:==|in|is)|"+ *== *__name__)')
_MAGIC_CALL = re.compile(MAGIC + r"\((\d+)\)")
_REACHES_OUT = ("download", "fetch", "shell")
_ASKS_FOR_GPU = re.compile(
    r"""(?:cuda(?<=["']cuda)(?::[^"'\n]{0,20})?|gpu(?<=["'/]gpu)(?:_hist|:\d)?|GPU:\d|CUDA_VISIBLE_DEVICES)["']"""
    r"""|(?:gpu|cuda) ?= ?True"""
)


@cache
def _watchlist() -> Watchlist:
    known = table("python")
    signs = [(name, role) for role, names in known["signs"].items() for name in names.split()]
    signs += [(name, role) for role in _REACHES_OUT for name in known["effects"][role].split()]
    return Watchlist(signs=signs, randomness=random_calls(), removed=removed_names())


def describe(unit: Unit, followed: Interpreter | None, follow: Callable[[], Interpreter]) -> Script:
    """`followed` is None for a module that only defines things; `follow` then does it where there is need."""
    source = unit.source
    imports = read_imports(source)
    uses = Uses(source, imports)
    outline = read_outline(source)
    found = uses.by_topic(_watchlist())
    draws, seeds = read_randomness(uses, found["randomness"])
    signs = [(use, role) for use, role in found["signs"] if not context_of(source, use.start).dead]
    trace = followed.trace if followed else Trace(Location(source.path))
    accesses, faults = tuple(trace.accesses), (*unit.faults, *trace.faults)
    literals = Literals()
    collect_strings(source, outline.docstrings, literals)
    if unit.magics or any(role in _REACHES_OUT for _, role in signs):
        interpreter = follow()
        trace = interpreter.trace
        kept = dict(trace.accesses)
        _add_unreached(unit, interpreter, uses, signs)
        trace.accesses = kept
        _add_magics(unit, trace, literals)
    own_commands = tuple(command for command in trace.commands if command.at.path == source.path)
    feature = newest_feature(source.mask)
    has_main_guard = "__name__" in source.mask and bool(_MAIN_GUARD.search(source.mask))
    return Script(
        path=source.path,
        language="python",
        lines=filled_lines(source.text),
        comment_lines=outline.docstring_lines + sum(comments_in(lexed.parts) for lexed, _ in source.cells),
        imports=(*imports.statements, *trace.extensions),
        commands=own_commands,
        accesses=accesses,
        machine_paths=tuple(literals.machine_paths),
        urls=tuple(literals.urls),
        downloads=_downloads(trace, uses, signs, literals),
        file_names=tuple(literals.file_names),
        secrets=tuple(literals.secrets),
        silent_handlers=silent_handlers(source),
        draws=draws,
        seeds=seeds,
        public_definitions=outline.public,
        undocumented=outline.undocumented,
        has_tests=holds_tests(source, imports.packages),
        options=next((source.at(use.start) for use, role in signs if role == "options"), None),
        gpu=_gpu(uses, signs),
        runs_at_top_level=has_main_guard or bool(followed and followed.does_work),
        has_main_guard=has_main_guard,
        faults=faults,
        usages=read_usages(uses, found["removed"]),
        search_path=tuple(dict.fromkeys(trace.search_path)),
        newest_syntax=(feature[0], Mention(feature[1], source.at(feature[2]))) if feature else None,
    )


def _add_unreached(unit: Unit, interpreter: Interpreter, uses: Uses, signs: list[tuple[Use, str]]) -> None:
    """Commands and downloads count as live code even in a function that this file never calls."""
    source, trace = unit.source, interpreter.trace
    reached = {*trace.fetches, *(command.at for command in trace.commands)}
    for use, role in signs:
        if role in _REACHES_OUT and (at := source.at(use.start)) not in reached and (call := uses.call(use)):
            interpreter.probe(use.name, call, at)
    if len(interpreter.magics_seen) < len(unit.magics):
        for match in _MAGIC_CALL.finditer(source.mask):
            is_left = (
                int(match[1]) not in interpreter.magics_seen and not context_of(source, match.start()).dead
            )
            if is_left and (call := uses.call(Use(MAGIC, match.start(), match.start() + len(MAGIC)))):
                interpreter.probe(MAGIC, call, source.at(match.start()))


def _add_magics(unit: Unit, trace: Trace, literals: Literals) -> None:
    if not unit.magics:
        return
    path = unit.source.path
    for command in trace.commands:
        if command.at.path == path:
            literals_of(command, literals)
    known = {mention.at for mention in literals.machine_paths}
    for access in trace.accesses:
        if access.action in ("chdir", "run") and access.at.path == path and access.at not in known:
            literals.add(access.path, access.at)


def _downloads(
    trace: Trace, uses: Uses, signs: list[tuple[Use, str]], literals: Literals
) -> tuple[Mention, ...]:
    source = uses.source
    found = [download for command in trace.commands if (download := download_of(command))]
    addresses = [url.text for url in literals.urls]
    for fetch in trace.fetches.values():
        if is_url(fetch.text):
            is_data = is_data_download(fetch.text)
        elif fetch.text in table("python")["effects"]["download"].split():
            is_data = not addresses or any(map(is_data_download, addresses))
        else:  # A request to an unknown address may as well be a call of some service.
            is_data = "download" in source.mask.lower() and (
                not addresses or any(map(is_data_download, addresses))
            )
        if is_data:
            found.append(fetch)
    for use, role in signs:
        is_asked = (
            role == "data_set_on_request" and "download=True" in source.mask[slice(*uses.arguments(use))]
        )
        if is_asked or (role == "data_set" and uses.is_called(use)):
            found.append(Mention(use.name, source.at(use.start)))
    return tuple(
        sorted((item for item in found if item.at.path == source.path), key=lambda item: _order(item.at))
    )


def _order(at: Location) -> tuple[int, int]:
    return at.cell or 0, at.line or 0


def _gpu(uses: Uses, signs: list[tuple[Use, str]]) -> Mention | None:
    source: Source = uses.source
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
