"""The `tests` probe: the artifact's own tests, under pytest."""

import re
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from reprolens.ecosystems.building.built import Built
from reprolens.ecosystems.building.recipe import Recipe
from reprolens.ecosystems.building.requirement_lines import index_lines, without_hashes
from reprolens.ecosystems.building.tools import pytest_mounts
from reprolens.facts.artifact import Facts
from reprolens.model.outcome import Failure, Probe
from reprolens.sandbox.diagnosis import Raised, diagnose, raised_in
from reprolens.sandbox.faults import InconclusiveError, InstallError
from reprolens.sandbox.job import ARTIFACT, EXCHANGE, Mount
from reprolens.sandbox.scratch import read_left_file, remove
from reprolens.sandbox.session import Session
from reprolens.sandbox.workspace import copy_artifact
from reprolens.sources.listing import Listing

_OPTIONS = ("-p", "pytest_report", "-p", "no:cacheprovider", "--continue-on-collection-errors", "--maxfail=0")
_MAX_FILES = 1000


def probe_tests(
    session: Session, facts: Facts, listing: Listing, built: Built, recipe: Recipe
) -> tuple[Probe, list[Failure]]:
    files = [s.path for s in facts.scripts if s.has_tests and s.path.endswith(".py")]
    if not files or "python" not in built.versions:
        return Probe(None, "no Python tests"), []
    session.progress("Running the tests")
    try:
        tools = _tools(session, built, recipe)
        copy = copy_artifact(session, listing)
    except InconclusiveError as error:
        return Probe(None, str(error)), []
    exchange = session.folder("exchange")
    mounts = (*tools, Mount(copy, ARTIFACT, writable=True), Mount(exchange, EXCHANGE, writable=True))
    # What is declared for the tests is theirs to import.
    shown = "*" if recipe.for_tests else "pytest,_pytest,py"
    chosen = [f"./{path}" for path in files] if len(files) <= _MAX_FILES else []
    command = (
        "python",
        "/probes/with_tools.py",
        "pytest",
        shown,
        *_OPTIONS,
        f"--rootdir={ARTIFACT}",
        *chosen,
    )
    result = session.run(built.job(session, command, mounts, ARTIFACT), "tests")
    outcomes = _outcomes(read_left_file(exchange / "tests.jsonl"), network=session.options.network)
    remove(copy)
    if result.limit:
        return Probe(None, str(session.stopped(result.limit))), []
    if not outcomes and "while loading conftest" in result.output:
        failure = _failure("conftest.py", None, result.output, network=session.options.network)
        outcomes = {"": replace(failure, path=None)}
    failures = [failure for failure in outcomes.values() if failure and failure.mode != "inconclusive"]
    passed = sum(failure is None for failure in outcomes.values())
    if not (known := passed + len(failures)) or result.status not in (0, 1, 4):
        cause = "none could be run" if result.status in (0, 1, 5) else raised_in(result).message[:200]
        return Probe(None, cause or "pytest did not finish"), []
    blocked = f"; {len(outcomes) - known} need what the sandbox lacks" if len(outcomes) > known else ""
    return Probe(100 * passed / known, f"{passed} of {known} passed{blocked}"), failures


def _tools(session: Session, built: Built, recipe: Recipe) -> tuple[Mount, ...]:
    with suppress(InconclusiveError, InstallError):
        return pytest_mounts(session, built, without_hashes(index_lines(recipe.for_tests)))
    if recipe.for_tests:
        session.notes.append("The tests' own requirements could not be installed beside the environment.")
    return pytest_mounts(session, built, ())


def _outcomes(recorded: bytes, *, network: bool) -> dict[str, Failure | None]:
    outcomes: dict[str, Failure | None] = {}
    for entry in recorded.splitlines():
        with suppress(msgspec.DecodeError, UnicodeError):
            name, failed, line, text = msgspec.json.decode(entry, type=tuple[str, bool, int | None, str])
            outcomes[name] = outcomes.get(name) or (
                _failure(name, line, text, network=network) if failed else None
            )
    return outcomes


def _failure(name: str, line: int | None, text: str, *, network: bool) -> Failure:
    said = re.findall(r"^E +(.*)", text, re.M) or text.strip().splitlines()[-1:] or [""]
    errors = [
        found for entry in said if (found := re.match(r"(?:\w+\.)*(\w*(?:Error|Exception)): ?(.*)", entry))
    ]
    raised = Raised(errors[-1][1], errors[-1][2]) if errors else Raised("AssertionError", said[0])
    failure = diagnose(raised, "tests", network=network)
    return replace(failure, step=name, path=name.partition("::")[0], line=None if line is None else line + 1)
