from collections.abc import Iterator
from itertools import pairwise

from reprolens.checks.blockers.rule import rule
from reprolens.facts.artifact import Facts
from reprolens.facts.code import FaultKind
from reprolens.facts.finding import Finding
from reprolens.facts.trace import faults_of

_ADVICE: dict[FaultKind, tuple[str, str]] = {
    "keyboard": (
        "waits for someone to type",
        "Take the value from a variable, an option or the environment.",
    ),
    "dialog": ("waits for someone to use a window", "Take the value from a variable or an option."),
    "server": (
        "needs a database server that the artifact does not start",
        "Ship an extract, or a recipe that starts and fills the server.",
    ),
    "ide": ("works only inside RStudio", "Use a path relative to the project, as here::here() gives."),
    "debugger": ("stops in the debugger", "Remove it."),
    "colab": (
        "exists only in Google Colab",
        "Guard the import, and read the data from the artifact elsewhere.",
    ),
}


@rule("needs-interaction", "code_error")
def needs_interaction(facts: Facts) -> Iterator[Finding]:
    """The code waits for a person, or for something that only its author has set up.

    An unattended run fails or hangs at `input()`, a file dialog or a breakpoint, and nothing records what the
    author answered. Code for Google Colab, or for a private database server, fails anywhere else.

    Before:

    ```python
    gauge = int(input("Which gauge? "))
    ```

    After:

    ```python
    gauge = int(os.environ.get("GAUGE", "4"))
    ```
    """
    pairs = pairwise([None, *facts.plan.calls])
    fed = {
        call.script
        for before, call in pairs
        if call and (call.command.reads or (before and before.command.piped_to))
    }
    traced = [fault for fault in faults_of(facts.traces, *_ADVICE) if fault.certain]
    for fault in dict.fromkeys([*traced, *(fault for script in facts.scripts for fault in script.faults)]):
        is_answered = fault.kind == "keyboard" and (fault.via or fault.at).path in fed
        if fault.kind in _ADVICE and not is_answered:
            does, fix = _ADVICE[fault.kind]
            subject = fault.subject.lstrip("*.")
            is_call = fault.kind != "colab" and subject.replace(".", "_").isidentifier()
            yield Finding(
                subject=subject,
                at=fault.at,
                via=fault.via,
                confidence="low" if not fault.certain else "medium" if fault.kind == "server" else "high",
                kind=fault.kind,
                message=f"{subject}{'()' * is_call} {does}.",
                fix=fix,
            )
