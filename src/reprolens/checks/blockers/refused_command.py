from collections.abc import Iterator

from reprolens.checks.blockers.rule import rule
from reprolens.facts.artifact import Facts
from reprolens.facts.code import Fault
from reprolens.facts.finding import Finding
from reprolens.facts.trace import faults_of
from reprolens.project.plan.typed_steps import REASON

_MAX_EXCERPT = 200


@rule("refused-command", "code_error")
def refused_command(facts: Facts) -> Iterator[Finding]:
    """A script refuses the command that a README, a shell script or a workflow gives for it.

    Options get renamed and the commands are left behind. The rule fits each command to the options that its
    script declares with argparse, optparse, click, typer, Abseil, fire or Hydra. It finds a flag that the
    script lacks, a value that is not among the choices, and a required argument that is not given. It also
    finds an error that the script is sure to raise when it is started that way.

    Before, where the script declares `--steps`:

    ```sh
    python fit.py --iterations 5
    ```

    After:

    ```sh
    python fit.py --steps 5
    ```
    """
    commands = {step.at: step.command for step in (*facts.plan.steps, *facts.plan.incomplete) if step.at}
    # Prose that only names a script may leave its arguments to the reader.
    mentions = {step.at for step in facts.plan.steps if step.kind == "script" and step.reason != REASON}
    faults = faults_of(facts.traces, "unknown-flag", "bad-value", "missing-flag", "raises", "no-package")
    # In a command with a placeholder, any other value may be one too, and a stray word may be part of it.
    worded = {step.at for step in facts.plan.incomplete if " " in "".join(step.lacks)}
    incomplete = faults_of(facts.incomplete_traces, "unknown-flag", "no-package")
    for fault in (*faults, *(each for each in incomplete if each.certain or each.at not in worded)):
        message, fix = _explain(fault)
        command = commands.get(fault.at, "")
        is_specific = fault.kind in ("unknown-flag", "bad-value")
        is_sure = fault.certain and fault.kind != "raises"
        is_mention = fault.at in mentions or any(fault.hint.endswith(f"\n{at}") for at in mentions)
        yield Finding(
            subject=fault.subject or fault.hint.partition("\n")[0],
            at=fault.at,
            via=fault.via,
            confidence="low" if is_mention else "high" if is_sure else "medium",
            kind=fault.kind,
            cause=f"{message if fault.kind == 'raises' else fault.hint} {fault.subject * is_specific}",
            message=message,
            fix=fix,
            # Secrets are hidden only where they are whole, so a command is never cut.
            excerpt=command if len(command) <= _MAX_EXCERPT and "\n" not in command else "",
        )


def _explain(fault: Fault) -> tuple[str, str]:
    script, _, detail = fault.hint.partition("\n")
    if fault.kind == "missing-flag":
        return (
            f"{script} requires {fault.subject}, which this command does not give.",
            "Add it to the command.",
        )
    if fault.kind == "raises":
        place = detail.partition("\n")[0]
        message = f"With the documented arguments, {script} comes to the error at {place}."
        return message, "Correct the command, or the code's defaults."
    if fault.kind == "no-package":
        message = f"{detail} starts {script} as a file, so its relative import of {fault.subject} fails."
        return message, "Start it with `python -m`, or import by the full name."
    if fault.kind == "bad-value":
        return f"{script} refuses {fault.subject}: {detail}.", "Correct the command."
    fix = f"Did you mean {detail}?" if detail else "Remove it from the command, or add it to the script."
    return f"{script} does not take {fault.subject}.", fix
