import sys
from collections.abc import Iterator

from reprolens.checks.blockers.analysis.files import file_runs
from reprolens.checks.blockers.analysis.versions import may_get_python, saved_before
from reprolens.checks.blockers.rule import rule
from reprolens.facts.artifact import Facts
from reprolens.facts.code import FOLLOWED, Fault, Script
from reprolens.facts.finding import Finding
from reprolens.facts.shared import shared
from reprolens.knowledge.vocabulary import table, words


@rule("undefined-name", "code_error")
def undefined_name(facts: Facts) -> Iterator[Finding]:
    """A name is used before anything above defines it.

    A notebook's kernel remembers cells that were run out of order or deleted since, so the notebook works
    for its author and stops with a NameError for everyone else. Names from `%run`, `%pylab` and star imports
    are taken into account, and a function may use a name that is defined before it is called. The rule also
    finds a function or parameter that the project's own code no longer has, and a magic that is not loaded.

    Before:

    ```python
    print(depth * 2)
    depth = 3
    ```

    After:

    ```python
    depth = 3
    print(depth * 2)
    ```
    """
    for script in facts.scripts:
        # A script that imports nothing and uses unknown names is likely run by a program that supplies them.
        is_sure = bool(script.notebook or script.imports)
        expects_pylab = (
            sum(fault.kind == "undefined" and _is_of_pylab(fault.subject) for fault in script.faults) > 2
        )
        for fault in script.faults:
            if fault.kind not in ("undefined", "defined-later", "no-attribute", "no-parameter", "magic"):
                continue
            is_old = fault.subject in words("python", "python2_builtins")
            if (
                is_old and not (fault.certain and may_get_python(facts, "3"))
            ) or script.path in _run_inside_others(facts):
                continue
            kind, message, fix = _explain(script, fault)
            cause = fault.subject
            if expects_pylab and fault.kind == "undefined" and _is_of_pylab(fault.subject):
                cause, kind, fix = "", "not-imported", "Add `from pylab import *` above, or import each name."
                message = (
                    f"{fault.subject} and other names of NumPy and Matplotlib are used, but never imported."
                )
            yield Finding(
                subject=fault.subject,
                at=fault.at,
                via=fault.via,
                confidence="high" if fault.certain and is_sure else "medium",
                kind=kind,
                cause=f"{script.path} {cause}",
                message=message,
                fix=fix,
            )


@shared
def _run_inside_others(facts: Facts) -> set[str]:
    """`%run` of a notebook, and `%run -i`, lend it the caller's names."""
    return {
        visit.path
        for run in file_runs(facts).values()
        for visit in run.visits
        if visit.access.source == FOLLOWED
    }


def _is_of_pylab(name: str) -> bool:
    return any(name in words("python-star-imports", part) for part in ("numpy", "matplotlib.pyplot", "pylab"))


def _explain(script: Script, fault: Fault) -> tuple[str, str, str]:
    name = fault.subject
    if fault.kind == "no-attribute":
        return (
            fault.kind,
            f"{fault.hint} does not define {name}.",
            f"Define it in {fault.hint}, or correct the name.",
        )
    if fault.kind == "no-parameter":
        where = f" in {fault.hint}" if fault.hint else ""
        return (
            fault.kind,
            f"The function{where} has no parameter {name}.",
            "Bring the call in line with the function.",
        )
    if fault.kind == "magic":
        fix = (
            f"Add `%load_ext {fault.hint}` above."
            if fault.hint
            else "Remove the space after the % sign."
            if " " in name
            else "Remove it."
        )
        return fault.kind, f"IPython has no magic {name}.", fix
    if fault.kind == "defined-later":
        message = f"{name} is used here, but is first defined in {fault.hint}."
        return "defined-later", message, f"Move its definition from {fault.hint} above this line."
    if name in words("python", "python2_builtins") and name not in ("file", "buffer", "long"):
        kind = "python-2-notebook" if saved_before(script, "3") else "python-2"
        return (
            kind,
            f"{name} is built into Python 2 only.",
            "Port the code to Python 3, or declare python=2.7.",
        )
    if name == "__file__":
        return "undefined", "A notebook has no __file__.", "Use pathlib.Path.cwd(), the notebook's folder."
    statement = table("python")["customary_names"].get(name)
    if statement or (name in sys.stdlib_module_names and name not in ("code", "this", "signal", "token")):
        return (
            "not-imported",
            f"{name} is used, but never imported.",
            f"Add `{statement or 'import ' + name}` above.",
        )
    fix = f"Did you mean {fault.hint}?" if fault.hint else f"Define {name} above, or remove this code."
    return "undefined", f"{name} is used, but nothing above defines it.", fix
