"""Tells whether one step did its work, and if not, where and by whose fault."""

import re
from collections.abc import Collection

from msgspec.structs import replace

from reprolens.facts.artifact import Facts
from reprolens.model.outcome import Failure
from reprolens.runner.crashes import Crash, crashes_in
from reprolens.runner.ran import Ran
from reprolens.sandbox.diagnosis import as_failure, diagnose, excused, raised_in, running_line, shows, sign
from reprolens.sandbox.faults import InconclusiveError
from reprolens.sandbox.job import Exit
from reprolens.sandbox.session import Session
from reprolens.sandbox.trace import inside

_REMAKE = {"make": "--always-make", "snakemake": "--forceall", "dvc": "--force"}
_GIVE_THE_COMMAND = "Give the whole command with --command."
_MAX_USAGE_LINES = 200


def remake_option(ran: Ran, exit_: Exit, untouched: Collection[str]) -> str | None:
    """What makes a build tool work again, where it took shipped results for up to date.

    `untouched` are the shipped files that no step has written. Make has been told that those are old.
    """
    words = ran.step.command.split()
    if not words or re.search(r"[|&;<>\n#]", ran.step.command) or not exit_.ok:
        return None
    has_kept_some = words[0] == "snakemake" and any(path in untouched for path in ran.step.makes)
    return _REMAKE.get(words[0]) if has_kept_some or _is_up_to_date(ran, exit_) else None


def _is_up_to_date(ran: Ran, exit_: Exit) -> bool:
    made = [path for path in ran.written if not re.search(r"(^|/)(\.\w|__pycache__)|\.log$", path)]
    return not made and shows("up_to_date", exit_.output)


class StepJudge:
    def __init__(
        self, session: Session, facts: Facts, ran: Ran, exit_: Exit, cell: int | None = None
    ) -> None:
        """`cell` is the last that a notebook began."""
        self._session, self._facts, self._ran, self._exit, self._cell = session, facts, ran, exit_, cell
        self._step = ran.step

    def failures(self, own: list[Failure]) -> list[Failure]:
        """`own` are those that the notebook's kernel or Stata's log reported."""
        script = self._facts.script_at.get(self._step.path)
        crashes = crashes_in(self._ran.trace, self._exit, script.text if script and script.notebook else {})
        for crash in crashes.handled[:3]:
            said = f"{crash.raised.error} at {crash.raised.at}"
            self._session.notes.append(f"{self._step.path} went on by its own choice after {said}.")
        inner = crashes.unhandled
        if self._cell is not None or own:
            # Where the kernel or the driver died, `own` says so.
            inner = [crash for crash in inner if crash.started_at or crash.script or crash.raised.at]
            inner += [crash for crash in crashes.unhandled if crash.cell and crash not in inner]
        found = [*map(self._failure, inner), *own]
        if self._exit.limit:
            # Near another limit than time, processes fail for lack of what ran out.
            return [*(found if self._exit.limit == "time" else ()), self._at_limit()]
        if not found and self._exit.status and (self._ran.trace.blind or not self._ran.trace.root):
            found = [self._failure(Crash(raised_in(self._exit, self._step.folder)))]
        return _blamed_in_order(found) or list(filter(None, [self._without_work()]))

    def _failure(self, crash: Crash) -> Failure:
        step, files = self._step, self._facts.listing.files
        failure = diagnose(crash.raised, "execute", network=self._session.options.network)
        is_inner = bool(crash.started_at or crash.cell)
        if failure.error == "needs arguments" and (step.at or is_inner):
            message = f"The script refuses the arguments that it is given. {crash.raised.message}"[:400]
            failure = Failure(probe="execute", mode="code_error", error="UsageError", message=message)
        elif failure.mode != "inconclusive" and crash.is_set_up:
            message = "It looks for an environment of its own, in place of the one that we built."
            failure = excused(failure, InconclusiveError("own set-up", message, "Run its work by --command."))
        elif failure.mode != "inconclusive" and crash.unsure:
            message = f"A command failed, and we cannot tell whether {crash.unsure} expects that."
            failure = excused(failure, InconclusiveError("unchecked failure", message))
        elif failure.mode != "inconclusive" and crash.command.startswith("octave"):
            message = "It stopped in Octave, which differs from MATLAB."
            failure = excused(failure, InconclusiveError("stopped in Octave", message, "Try it in MATLAB."))
        at = crash.raised.at if crash.raised.at and crash.raised.at.path in files else None
        failure = replace(failure, command=crash.command if is_inner else "", started_at=crash.started_at)
        if at and not crash.cell:
            return replace(failure, path=at.path, line=at.line)
        if crash.cell:
            return replace(failure, cell=crash.cell, raised_at=at)
        if crash.script in files and failure.error != "UsageError":
            return replace(failure, path=crash.script)
        at = crash.started_at or (
            step.at if step.path not in files or failure.error == "UsageError" else None
        )
        return replace(failure, path=at.path, line=at.line) if at else failure

    def _at_limit(self) -> Failure:
        assert self._exit.limit
        running = [p for p in self._ran.trace.programs.values() if p.end and p.end.status is None]
        lines = (running_line(p.end.stderr, inside(p.start.folder) or "") for p in running if p.end)
        self._ran.stopped_at = next(filter(None, lines), None)
        return replace(as_failure(self._session.stopped(self._exit.limit), "execute"), cell=self._cell)

    def _without_work(self) -> Failure | None:
        """For a step in which nothing failed."""
        ran, step = self._ran, self._step
        if ran.trace.blind:
            message = f"It ended, but a crash inside it could have gone unseen: {ran.trace.blind}."
            cause = InconclusiveError("not watched", message, "Use a system that allows ptrace.")
        elif step.command and step.does_analysis and _is_up_to_date(ran, self._exit):
            message = "The build tool found the shipped results up to date, and made nothing."
            cause = InconclusiveError("nothing done", message, "Have it remake them, with --command.")
        elif step.command and not ran.written and (usage := _usage_line(self._exit.output, step.command)):
            message = f"It only said how it is used: {usage}"
            if step.at:
                place = {"path": step.at.path, "line": step.at.line}
                return Failure(probe="", mode="code_error", error="UsageError", message=message, **place)  # type: ignore[arg-type]
            cause = InconclusiveError("needs arguments", message, _GIVE_THE_COMMAND)
        else:
            return None
        return as_failure(cause, "execute")


def _usage_line(output: str, command: str) -> str | None:
    lines = [line.strip() for line in output.splitlines() if line.strip()]
    goes_on = re.search(r"(?i)\b(using|with|assuming) (the )?default|defaulting", output)
    if goes_on or len(lines) > _MAX_USAGE_LINES or re.search(r"\s(-h|--help)\b", command):
        return None
    for number, line in enumerate(lines):
        is_usage = re.match(r"(?i)\W*(usage|syntax|synopsis)\W*(?:$|[^\d\W])", line)
        names_a_script = re.search(r"(?i)\w\.(py|r|sh|jl)\b", line)
        if sign("needs_arguments", line) is not None and (
            (is_usage and (number < 3 or names_a_script))
            or (len(lines) <= 4 and not re.search(r": *\d", line))
        ):
            return line[:200]
    return None


def _blamed_in_order(failures: list[Failure]) -> list[Failure]:
    """What fails after a command that we stopped may only follow from that."""
    for index, failure in enumerate(failures):
        if failure.mode == "inconclusive":
            cause = InconclusiveError(failure.error, "It failed after an earlier command did.", failure.hint)
            stands = ("inconclusive", "missing_module")
            later = [item if item.mode in stands else excused(item, cause) for item in failures[index + 1 :]]
            return [*failures[: index + 1], *later]
    return failures
