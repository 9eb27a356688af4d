from collections.abc import Iterator

from reprolens.checks.blockers.rule import rule
from reprolens.facts.artifact import Facts
from reprolens.facts.finding import Finding

_ADVICE = {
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
    for script in facts.scripts:
        for fault in script.faults:
            if fault.kind in _ADVICE:
                does, fix = _ADVICE[fault.kind]
                subject = fault.subject.lstrip("*.")
                yield Finding(
                    subject=subject,
                    at=fault.at,
                    via=fault.via,
                    confidence="low" if not fault.certain else "medium" if fault.kind == "server" else "high",
                    kind=fault.kind,
                    message=f"{subject} {does}.",
                    fix=fix,
                )
