"""Follows each step of the plan with its own arguments, variables and folder."""

import re
from collections.abc import Sequence
from itertools import groupby

from reprolens.facts.code import ROOT, START, Access
from reprolens.facts.plan import Call, PlanStep
from reprolens.facts.shell import UNKNOWN
from reprolens.facts.trace import Trace
from reprolens.flow.code import Code, Codebase
from reprolens.flow.run import TURN_STEPS, Run
from reprolens.flow.values import OPEN, Record
from reprolens.languages.registry import BY_NAME
from reprolens.languages.shell.commands import note_command, run_program, start_script
from reprolens.model.location import Location

STEPS_FOR_EACH = 40_000
STEPS_FOR_ALL = 200_000
"""The statements and calls that are followed for one step and for the whole plan."""
_AT_LEAST = 4_000
_REFERENCE = re.compile(r"\$\{?(\w+)\}?")


def trace_steps(codebase: Codebase, steps: Sequence[PlanStep]) -> tuple[Trace, ...]:
    traces, spare = [], STEPS_FOR_ALL
    for number, step in enumerate(steps):
        code = codebase.code(step.path) if step.kind == "notebook" else None
        allowed = min(STEPS_FOR_EACH, max(spare // 3, code.usual_steps if code else _AT_LEAST))
        run = Run(codebase, Code(step.path, BY_NAME["shell"], []), allowed, step.folder)
        try:
            for call, _ in groupby(step.calls):
                _follow(run, step, call)
        except Exception as error:  # One bad file never stops a scan. The message could quote a secret.
            run.is_surveying = False
            run.give_up(f"reprolens could not follow it ({type(error).__name__})")
        spare -= allowed - run.steps + TURN_STEPS - run.turn_steps
        traces.append(
            Trace(number, step.folder, tuple(filter(None, run.events)), tuple(run.files), tuple(run.left))
        )
    return tuple(traces)


def _follow(run: Run, step: PlanStep, call: Call) -> None:
    if call.absent or run.jump:
        return
    command = call.command
    run.start = Location(command.at.path, None, command.at.line)
    folder = (
        START
        if call.folder == step.folder
        else call.folder
        if UNKNOWN in call.folder
        else ROOT + (call.folder or ".")
    )
    run.return_to(folder, command.at)
    known = {"PWD": folder, "HOME": "~", "PYTHONPATH": ""}
    variables = {
        name: _REFERENCE.sub(lambda match: known.get(match[1], UNKNOWN), value)
        for name, value in (step.variables | call.variables).items()
        if not step.lacks
    }
    # A workflow engine, or a reader who completes the command, sets variables of its own.
    is_open = {OPEN: True} if step.kind == "workflow" or step.lacks else {}
    run.process.variables = Record("environment", slots={"HOME": "~", **variables, **is_open})
    if not command.words:
        return
    note_command(run, command)
    code = run.codebase.code(call.script) if call.script else None
    if code is None:
        run_program(run, command, {})
        return
    for action, paths in (("read", command.reads), ("write", command.writes)):
        for path in (path for path in paths if not path.startswith("/dev/")):
            run.add_access(Access(action, path, command.at))  # type: ignore[arg-type]
    start_script(run, command, code, call.arguments, {}, shares_session=call.shares_session)
