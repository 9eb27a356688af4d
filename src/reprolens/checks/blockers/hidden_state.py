from collections.abc import Iterator

from reprolens.checks.blockers.rule import rule
from reprolens.facts.artifact import Facts
from reprolens.facts.finding import Finding
from reprolens.model.location import Location


@rule("hidden-state", "code_error")
def hidden_state(facts: Facts) -> Iterator[Finding]:
    """A notebook's saved outputs did not come from one run in a fresh kernel.

    Cells were repeated, deleted or run in another order, so a cell may have worked only with what the kernel
    remembered. This is a doubt, and always has low confidence. A notebook saved without outputs is not
    reported.

    Before:

    ```text
    In [1]    In [7]    In [4]
    ```

    After restarting the kernel, running all cells and saving:

    ```text
    In [1]    In [2]    In [3]
    ```
    """
    for script in facts.scripts:
        counts = script.notebook.counts if script.notebook else ()
        for expected, (cell, count) in enumerate(counts, 1):
            if count != expected:
                yield Finding(
                    subject=script.path,
                    at=Location(script.path, cell),
                    confidence="low",
                    cause="counts",
                    message=f"This cell's execution count is {count}, where a clean run gives {expected}.",
                    fix="Restart the kernel, run all cells and save.",
                )
                break
