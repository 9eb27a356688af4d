from collections.abc import Iterator

from reprolens.checks.blockers.rule import rule
from reprolens.facts.artifact import Facts
from reprolens.facts.finding import Finding
from reprolens.facts.trace import faults_of


@rule("computed-import", "missing_module")
def computed_import(facts: Facts) -> Iterator[Finding]:
    """A module is imported by a name that the step's options or settings give, and there is no such module.

    Code often picks a model or a data set with `importlib.import_module`. A default or a documented value
    may name one that was never released. The confidence is medium where the name's package is not shipped
    either, since an installed package may provide it.

    Before, where the artifact has only `nets/small.py`:

    ```python
    parser.add_argument("--net", default="wide")
    importlib.import_module("nets." + parser.parse_args().net)
    ```

    After:

    ```python
    parser.add_argument("--net", default="small")
    importlib.import_module("nets." + parser.parse_args().net)
    ```
    """
    for fault in faults_of(facts.traces, "no-module"):
        path = f"{fault.hint or fault.subject.replace('.', '/')}.py"
        if fault.certain and (fault.hint or not facts.imports.declarations(fault.subject.partition(".")[0])):
            yield Finding(
                subject=fault.subject,
                at=fault.at,
                via=fault.via,
                confidence="high" if fault.hint else "medium",
                message=f"The step imports {fault.subject} here, but there is no {path}.",
                fix=f"Add {path}, or change the option or setting that names it.",
            )
