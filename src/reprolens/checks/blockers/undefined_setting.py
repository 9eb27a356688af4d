from collections import Counter
from collections.abc import Iterator

from reprolens.checks.blockers.rule import rule
from reprolens.facts.artifact import Facts
from reprolens.facts.finding import Finding
from reprolens.facts.trace import faults_of

_MANY = 5
"""More absent names than this have one cause: another file was meant, or they are added out of our sight."""


@rule("undefined-setting", "code_error")
def undefined_setting(facts: Facts) -> Iterator[Finding]:
    """The code uses an option that no parser declares, or a key that its settings file lacks.

    Each step is followed with its own arguments, into the YAML, JSON, TOML or INI file that it loads. A use
    is reported only where the step is sure to reach it, and where no code that we did not follow may have
    added the name. The rule also finds a YAML or JSON file that a step cannot parse.

    Before, where the code reads `config["layers"]`:

    ```yaml
    seed: 1
    ```

    After:

    ```yaml
    seed: 1
    layers: 4
    ```
    """
    for fault in faults_of(facts.traces, "bad-settings"):
        yield Finding(
            subject=fault.subject,
            at=fault.at,
            via=fault.via,
            confidence="high" if fault.certain else "low",
            kind=fault.kind,
            message=f"A step loads {fault.subject}, which is not valid {fault.hint}.",
            fix="Correct the file.",
        )
    # What a file meets with its arguments unknown, it meets with any.
    alone = [
        fault for script in facts.scripts for fault in script.faults if fault.kind in ("no-option", "no-key")
    ]
    traced = faults_of((*facts.traces, *facts.incomplete_traces), "no-option", "no-key")
    faults = [fault for fault in dict.fromkeys([*traced, *alone]) if fault.certain]
    counts = Counter(origin for origin, _ in {(fault.hint, fault.subject) for fault in faults})
    for fault in faults:
        name, is_option, is_one_of_many = fault.subject, fault.kind == "no-option", counts[fault.hint] > _MANY
        yield Finding(
            subject=name,
            at=fault.at,
            via=fault.via,
            confidence="medium" if is_one_of_many else "high",
            kind=fault.kind,
            cause=fault.hint if is_one_of_many else f"{fault.hint} {name}",
            message=f"The option {name} is used, but {fault.hint} does not declare it."
            if is_option
            else f"The setting {name} is used, but {fault.hint} does not have it.",
            fix=f"Add {'--' if is_option else ''}{name} to {fault.hint}, or correct the name.",
        )
