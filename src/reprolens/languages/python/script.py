"""Completes the survey of a Python file with what following it shows."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from reprolens.facts.code import Mention, Script
from reprolens.knowledge.vocabulary import table
from reprolens.languages.python.context import context_of
from reprolens.languages.python.flow.interpreter import Interpreter
from reprolens.languages.python.flow.trace import Trace
from reprolens.languages.python.ipython import MAGIC
from reprolens.languages.python.survey import REACHES_OUT, Survey
from reprolens.languages.python.unit import Unit
from reprolens.languages.python.uses import Use, Uses
from reprolens.languages.shell import download_of, literals_of
from reprolens.model.location import Location
from reprolens.readers.literals import Literals, is_data_download, is_url

_MAGIC_CALL = re.compile(MAGIC + r"\((\d+)\)")


def describe(survey: Survey, followed: Interpreter | None, follow: Callable[[], Interpreter]) -> Script:
    """`followed` is None for a module that only defines things; `follow` then does it where there is need."""
    unit, script, literals, signs = survey.unit, survey.script, survey.literals, survey.signs
    trace = followed.trace if followed else Trace(Location(script.path))
    accesses, faults = tuple(trace.accesses), (*unit.faults, *trace.faults)
    if unit.magics or any(role in REACHES_OUT for _, role in signs):
        interpreter = follow()
        trace = interpreter.trace
        kept = dict(trace.accesses)
        _add_unreached(unit, interpreter, survey.uses, signs)
        trace.accesses = kept
        _add_magics(unit, trace, literals)
    return replace(
        script,
        imports=(*script.imports, *trace.extensions),
        commands=tuple(command for command in trace.commands if command.at.path == script.path),
        accesses=accesses,
        machine_paths=tuple(literals.machine_paths),
        urls=tuple(literals.urls),
        downloads=_downloads(trace, survey.uses, signs, literals),
        file_names=tuple(literals.file_names),
        secrets=tuple(literals.secrets),
        runs_at_top_level=script.has_main_guard or bool(followed and followed.does_work),
        faults=faults,
        search_path=tuple(trace.search_path),
    )


def _add_unreached(unit: Unit, interpreter: Interpreter, uses: Uses, signs: list[tuple[Use, str]]) -> None:
    """Commands and downloads count as live code even in a function that this file never calls."""
    source, trace = unit.source, interpreter.trace
    reached = {*trace.fetches, *(command.at for command in trace.commands)}
    for use, role in signs:
        if role in REACHES_OUT and (at := source.at(use.start)) not in reached and (call := uses.call(use)):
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
