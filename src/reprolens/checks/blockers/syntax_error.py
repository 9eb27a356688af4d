from collections.abc import Iterator

from reprolens.checks.blockers.analysis.versions import may_get_python, must_get_python_before, saved_before
from reprolens.checks.blockers.rule import rule
from reprolens.facts.artifact import Facts
from reprolens.facts.code import Script
from reprolens.facts.finding import Finding
from reprolens.model.location import Location


@rule("syntax-error", "code_error")
def syntax_error(facts: Facts) -> Iterator[Finding]:
    """The code does not parse under the interpreter that it will get.

    That is the newest Python that the artifact's declarations allow. So Python 2 code is reported unless
    Python 2 is declared, and so is syntax that is too new for a declared version. IPython's magics, shell
    escapes and foreign cells are not errors.

    Before:

    ```python
    print "fitting"
    ```

    After:

    ```python
    print("fitting")
    ```
    """
    for unread in facts.unread:
        if unread.path.lower().endswith(".ipynb") and ("notebook" in unread.reason or "LFS" in unread.reason):
            yield Finding(
                subject=unread.path,
                at=Location(unread.path),
                confidence="high",
                kind="empty-notebook" if "empty" in unread.reason else "not-a-notebook",
                cause=unread.reason.partition("(")[0],
                message=f"Jupyter cannot open it: {unread.reason}.",
                fix="Restore the notebook, or remove the file.",
            )
    for script in facts.scripts:
        for fault in script.faults:
            if fault.kind == "syntax" and not _is_filled_in(script):
                yield Finding(
                    subject=fault.subject,
                    at=fault.at,
                    confidence="medium" if _may_be_unusual(facts, script) else "high",
                    kind="broken",
                    cause=script.path,
                    message=f"This does not parse: {fault.subject}.",
                    fix="Correct the code, or turn the cell into Markdown."
                    if fault.at.cell
                    else "Correct the code.",
                )
            elif fault.kind == "python-2" and may_get_python(facts, "3") and not _asks_for_python_2(script):
                yield Finding(
                    subject="Python 2",
                    at=fault.at,
                    confidence="high",
                    kind="python-2-notebook" if saved_before(script, "3") else "python-2",
                    message="This is Python 2 syntax, and nothing declares Python 2.",
                    fix="Port it to Python 3, or declare python=2.7 in an environment.yml.",
                )
        if script.newest_syntax and must_get_python_before(facts, script.newest_syntax[0]):
            version, construct = script.newest_syntax
            yield Finding(
                subject=f"Python {version}",
                at=construct.at,
                confidence="medium",
                kind="too-new",
                message=f"The declared Python is too old for {construct.text}.",
                fix=f"Declare Python {version} or later.",
            )


def _is_filled_in(script: Script) -> bool:
    """A workflow engine or a generator fills in its fields before it is run."""
    text = script.text.get(None, "")
    return "template" in script.path.lower() and any(mark in text for mark in ("${", "{{", "{%"))


def _asks_for_python_2(script: Script) -> bool:
    first_line = script.text.get(None, "")[:80].partition("\n")[0]
    return first_line.startswith("#!") and "python2" in first_line


def _may_be_unusual(facts: Facts, script: Script) -> bool:
    """A template, a fixture, Python 2 of a kind that we do not know, or a kernel with its own syntax."""
    text = script.text.get(None, "")
    kernel = (script.notebook and script.notebook.kernel) or ""
    is_template = "{{" in text or "{%" in text or "template" in script.path.lower() or "\nrule " in text
    is_fixture = "test" in script.path.lower().rpartition("/")[0] and not script.has_tests
    return (
        is_template
        or is_fixture
        or kernel.startswith(("sage", "sos", "xonsh"))
        or not may_get_python(facts, "3")
    )
