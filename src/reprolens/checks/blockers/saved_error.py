from collections.abc import Iterator

from reprolens.checks.blockers.rule import rule
from reprolens.facts.artifact import Facts
from reprolens.facts.finding import Finding
from reprolens.readers.literals import redact

_LONGEST_MESSAGE = 160
_KINDS = {
    "ModuleNotFoundError": "import",
    "ImportError": "import",
    "FileNotFoundError": "file",
    "IOError": "file",
}


@rule("saved-error", "code_error")
def saved_error(facts: Facts) -> Iterator[Finding]:
    """A notebook was saved with a traceback.

    The cell failed even for its author. Where the error is the point of the cell, tag the cell
    `raises-exception`: Jupyter's runners then carry on, and it is not reported.

    Before:

    ```text
    ZeroDivisionError: division by zero
    ```

    After correcting the cell, restart the kernel, run all cells and save:

    ```text
    amplitude 1.42
    ```
    """
    secrets = frozenset(secret.value for script in facts.scripts for secret in script.secrets)
    for script in facts.scripts:
        for error in script.notebook.saved_errors if script.notebook else ():
            name = error.text.partition(":")[0][:_LONGEST_MESSAGE]
            text = redact(error.text, secrets).partition("\n")[0][:_LONGEST_MESSAGE].rstrip(": .")
            was_stopped = name == "KeyboardInterrupt" or "interrupt" in text.lower()
            yield Finding(
                subject=name,
                at=error.at,
                confidence="low" if was_stopped else "high",
                kind="interrupted" if was_stopped else _KINDS.get(name, "traceback"),
                cause=f"{script.path} {was_stopped}",
                message="This cell was interrupted in the saved run."
                if was_stopped
                else f"This cell failed in the saved run: {text}.",
                fix="Correct or remove the cell, then restart the kernel, run all cells and save.",
            )
