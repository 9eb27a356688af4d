"""`check`, and then the probes in a sandbox."""

import os
import re
from collections.abc import Sequence
from datetime import date
from importlib.util import find_spec
from pathlib import Path

from msgspec.structs import replace

from reprolens.artifact.reader import read_artifact
from reprolens.errors import ReprolensError, needs_extra
from reprolens.files import replacing
from reprolens.jobs.check import check, report_on
from reprolens.jobs.secrecy import without_secrets
from reprolens.model.outcome import Log, Outcome
from reprolens.model.report import Report
from reprolens.runner.external_probes import read_probes
from reprolens.sandbox.options import Limits as Limits
from reprolens.sandbox.options import Progress
from reprolens.sandbox.options import RunOptions as RunOptions
from reprolens.scoring.report import with_outcome
from reprolens.scoring.rubric import RubricSource, load_rubric
from reprolens.sources import open_source
from reprolens.text import printable

_LOG_TAIL = 3000


def run(
    source: str | os.PathLike[str],
    options: RunOptions | None = None,
    *,
    paper: str | os.PathLike[str] | None = None,
    rubric: RubricSource = None,
    digests: bool = False,
    progress: Progress | None = None,
) -> Report:
    """Check an artifact, then install and run a copy of it in a sandbox and score what happened.

    Whatever the artifact does is in the report's outcome. With no working sandbox, this raises.
    """
    options = options or RunOptions()
    loaded = load_rubric(rubric)
    _require_stack()
    from reprolens.runner.measure import measure
    from reprolens.sandbox.session import open_session

    if options.logs:
        _make_folder(options.logs)
    with open_session(options, progress) as session, open_source(source) as opened:
        session.progress("Reading the artifact")
        facts = read_artifact(opened.listing, digests=digests)
        report = report_on(opened.subject, facts, loaded, paper)
        outcome = without_secrets(measure(session, facts, report), facts)
        session.progress("Clearing up")
    return with_outcome(report, _keep_logs(outcome, options.logs), loaded)


def score_run(
    source: str | os.PathLike[str],
    probes: str | os.PathLike[str],
    *,
    paper: str | os.PathLike[str] | None = None,
    rubric: RubricSource = None,
    digests: bool = False,
) -> Report:
    """Check an artifact, and score the JSON file of probe values that another runner measured."""
    outcome, loaded = read_probes(Path(probes)), load_rubric(rubric)
    return with_outcome(check(source, paper=paper, rubric=loaded, digests=digests), outcome, loaded)


def resolve(
    requirements: Sequence[str], python: str, as_of: date | None = None, options: RunOptions | None = None
) -> dict[str, str]:
    """The version of each package that these PyPI requirements would install, with their dependencies.

    Raises InstallError where they cannot be met, and InconclusiveError at a fault on our side.
    """
    _require_stack()
    from reprolens.ecosystems.building.build import resolve_requirements
    from reprolens.sandbox.session import open_session

    with open_session(replace(options or RunOptions(), as_of=as_of)) as session:
        return resolve_requirements(session, requirements, python)


def _require_stack() -> None:
    if os.name == "nt":
        raise ReprolensError("Running artifacts needs Linux or macOS. On Windows, use WSL.")
    with needs_extra("run"):
        for name in ("rattler", "uv"):
            if not find_spec(name):
                raise ModuleNotFoundError(name=name)


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ReprolensError(f"Cannot make the folder {folder}: {error.strerror}") from error


def _keep_logs(outcome: Outcome, folder: Path | None) -> Outcome:
    """The report keeps the end of each log; `folder` gets all of it."""
    logs = []
    for number, log in enumerate(outcome.logs, 1):
        name = re.sub(r"[^\w.]+", "-", log.name, flags=re.ASCII).strip("-")[-80:]
        file = folder / f"{number:02}-{name}.log" if folder else None
        if file:
            with replacing(file) as draft:
                draft.write_text("\n".join(map(printable, log.tail.splitlines())) + "\n", "utf-8")
        logs.append(Log(log.name, log.tail[-_LOG_TAIL:], str(file) if file else None))
    return replace(outcome, logs=tuple(logs))
