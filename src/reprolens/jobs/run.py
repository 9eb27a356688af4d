"""`check`, and then the plan in a sandbox, as the artifact declares it. repair.rungs goes on from there."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from datetime import date
from importlib.util import find_spec
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from reprolens.artifact.reader import read_artifact
from reprolens.errors import ReprolensError, needs_extra
from reprolens.facts.artifact import Facts
from reprolens.files import replacing
from reprolens.jobs.check import check, report_on
from reprolens.jobs.secrecy import without_secrets
from reprolens.model.outcome import Log, Outcome
from reprolens.model.report import Report
from reprolens.runner.external_probes import read_probes
from reprolens.sandbox.options import Limits as Limits
from reprolens.sandbox.options import Progress
from reprolens.sandbox.options import RunOptions as RunOptions
from reprolens.scoring.outcome import score_outcome
from reprolens.scoring.report import with_outcome
from reprolens.scoring.rubric import Rubric, RubricSource, load_rubric
from reprolens.sources import Source, open_source
from reprolens.text import printable
lazy from reprolens.ecosystems.building.build import resolve_requirements
lazy from reprolens.jobs.results import keep_outputs, prepare_outputs, results_of, steps_for
lazy from reprolens.runner.measure import Measurement
lazy from reprolens.sandbox.session import Session, open_session

_LOG_TAIL = 3000
_PROGRESS_WIDTH = 200


class DeclaredRun(Struct, frozen=True, kw_only=True):
    """The first rung, while its source, its environment and the command's time limit last."""

    source: Source
    facts: Facts
    static: Report
    options: RunOptions
    """With the steps of an exhibit in the place of its label."""
    asked: tuple[str, ...]
    rubric: Rubric
    paper: str | os.PathLike[str] | None
    session: Session
    measurement: Measurement
    stack: ExitStack

    def report(self, repaired: Measurement | None = None) -> Report:
        """The results are those of the `repaired` copy, if there is one."""
        recordings = (repaired or self.measurement).recordings
        self.session.progress("Comparing the results")
        results = results_of(
            self.facts,
            self.static,
            recordings,
            rung="repaired" if repaired else "as_declared",
            paper=self.paper,
            only=self.asked,
            seconds=self.session.seconds_left(),
        )
        if self.options.outputs:
            keep_outputs(recordings, self.options.outputs)
        outcome = final_outcome(self.measurement, self, self.options.logs)
        return with_outcome(
            replace(self.static, results=without_secrets(results, self.facts)), outcome, self.rubric
        )


@contextmanager
def declared_run(
    source: str | os.PathLike[str] | Source,
    options: RunOptions,
    paper: str | os.PathLike[str] | None,
    rubric: RubricSource,
    digests: bool,
    progress: Progress | None,
) -> Iterator[DeclaredRun]:
    """Check an artifact, install what it declares, and run its plan once."""
    loaded = load_rubric(rubric)
    require_stack()
    if options.logs:
        _make_folder(options.logs)
    if options.outputs and not isinstance(source, Source):
        prepare_outputs(options.outputs, source)
    with open_session(options, progress) as session, ExitStack() as stack:
        session.progress("Reading the artifact")
        opened = source if isinstance(source, Source) else stack.enter_context(open_source(source))
        facts = read_artifact(opened.listing, digests=digests)
        static = report_on(opened.subject, facts, loaded, paper)
        session.show = without_secret_lines(session.show, facts)
        session.options = replace(options, only=steps_for(options.only, static.inventory))
        measurement = Measurement(session, facts, static)
        yield DeclaredRun(
            source=opened,
            facts=facts,
            static=static,
            options=session.options,
            asked=options.only,
            rubric=loaded,
            paper=paper,
            session=session,
            measurement=measurement,
            stack=stack,
        )
        measurement.keep_bytecode()
        session.progress("Clearing up")


def final_outcome(measurement: Measurement, declared: DeclaredRun, logs: Path | None = None) -> Outcome:
    """Scored, without secrets, and with only the end of each log. The folder `logs` gets all of them."""
    if logs:
        _make_folder(logs)
    outcome = _keep_logs(without_secrets(measurement.outcome(), declared.facts), logs)
    return score_outcome(outcome, declared.rubric)


def without_secret_lines(progress: Progress, facts: Facts) -> Progress:
    return lambda message: progress(without_secrets(message, facts)[:_PROGRESS_WIDTH])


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
    require_stack()
    with open_session(replace(options or RunOptions(), as_of=as_of)) as session:
        return resolve_requirements(session, requirements, python)


def require_stack() -> None:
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
                draft.write_text("\n".join(map(printable, log.tail.splitlines())) + "\n")
        logs.append(Log(log.name, log.tail[-_LOG_TAIL:], str(file) if file else None))
    return replace(outcome, logs=tuple(logs))
