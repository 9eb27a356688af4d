from collections.abc import Iterator

from reprolens.checks.blockers.rule import rule
from reprolens.facts.artifact import Facts
from reprolens.facts.finding import Finding
from reprolens.facts.trace import faults_of

_WORDING = {
    "data": (
        "{path} is not saved as UTF-8, and R stops with 'invalid multibyte string'.",
        'Save the file as UTF-8, or name its encoding, as in `fileEncoding = "latin1"`.',
    ),
    "code": (
        "{path} is not saved as UTF-8, and R cannot parse this string.",
        "Save the script as UTF-8.",
    ),
}


@rule("wrong-encoding", "code_error")
def wrong_encoding(facts: Facts) -> Iterator[Finding]:
    """R reads a file as UTF-8 that was saved in another encoding.

    Before release 4.2, R on Windows used the system's own encoding. Such scripts and tables worked for their
    authors, and stop any R today at an accented letter in a string, a heading or the start of a cell.

    Before, with a table that Excel saved as Windows-1252:

    ```r
    coins <- read.csv("coins.csv")
    ```

    After:

    ```r
    coins <- read.csv("coins.csv", fileEncoding = "latin1")
    ```
    """
    own = [fault for script in facts.scripts for fault in script.faults if fault.kind == "encoding"]
    for fault in [*faults_of(facts.traces, "encoding"), *own]:
        message, fix = _WORDING[fault.hint]
        yield Finding(
            subject=fault.subject,
            at=fault.at,
            via=fault.via,
            confidence="high" if fault.certain else "low",
            kind=fault.hint,
            message=message.format(path=fault.subject),
            fix=fix,
        )
