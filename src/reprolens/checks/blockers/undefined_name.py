import sys
from collections import defaultdict
from collections.abc import Iterator

from reprolens.checks.blockers.analysis.versions import may_get_python, saved_before
from reprolens.checks.blockers.rule import rule
from reprolens.facts.artifact import Facts
from reprolens.facts.code import Fault, FaultKind, Script
from reprolens.facts.finding import Finding
from reprolens.facts.trace import faults_of
from reprolens.knowledge.vocabulary import table, words
from reprolens.languages.registry import BY_NAME
from reprolens.model.location import Location

_SURE_ANYWHERE: tuple[FaultKind, ...] = ("unbound", "bad-call", "no-parameter")
_ONLY_IF_CERTAIN = ("unbound", "bad-call")
_NEVER_SURE = ("defined-elsewhere", "no-command", "unset-global")
_OF_VARIABLES = ("undefined", "defined-later", "not-loaded", "defined-elsewhere")
_KINDS: tuple[FaultKind, ...] = (
    *("undefined", "defined-later", "not-loaded", "defined-elsewhere", "no-attribute", "magic"),
    *("no-command", "unset-global"),
    *_SURE_ANYWHERE,
)
_WORDING: dict[str, tuple[str, str]] = {
    "no-attribute": ("{hint} does not define {name}.", "Define it there, or correct the name."),
    "no-parameter": (
        "The function in {hint} has no parameter {name}.",
        "Bring the call in line with the function.",
    ),
    "bad-call": ("{name} {hint}.", "Bring the call in line with the function."),
    "unbound": (
        "{name} is used here, but nothing has set it on the way that this run takes.",
        "Give {name} a value on every way to this line.",
    ),
    "defined-later": (
        "{name} is used here, but is first defined in {hint}.",
        "Move its definition from {hint} above this line.",
    ),
    "not-loaded": (
        "{name} comes from the package {hint}, which nothing above loads.",
        "Add `library({hint})` above.",
    ),
    "no-command": (
        "{name} is no command that comes with Stata, and the artifact neither defines nor installs it.",
        "Ship its ado-file, or install its package in the master do-file.",
    ),
    "unset-global": (
        "A path starts with {name}, which no do-file sets for another user.",
        "Set that global once in the master do-file, to `c(pwd)'.",
    ),
    "defined-elsewhere": (
        "{name} is used, but only {hint} defines it, which this script does not run.",
        "Run {hint} from this script, or say in the README that both share one session.",
    ),
}


@rule("undefined-name", "code_error")
def undefined_name(facts: Facts) -> Iterator[Finding]:
    """A name is used before anything above defines it.

    A notebook's kernel remembers cells that were run out of order or deleted since, so the notebook works
    for its author and stops with a NameError for everyone else. Names from `%run`, `%pylab` and star imports
    are taken into account, and a function may use a name that is defined before it is called. The rule also
    finds a function or parameter that the project's own code no longer has, a variable that is set only in a
    branch which the step's options do not take, and a magic that is not loaded.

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
    for script, faults in _faults_by_script(facts):
        known = BY_NAME[script.language].table
        # A script that imports nothing and uses unknown names may be run by a program that supplies them.
        is_sure = bool(script.notebook or script.imports or not table(known).get("is_often_embedded"))
        of_pylab = [
            fault for fault in faults if fault.kind == "undefined" and _is_of_pylab(known, fault.subject)
        ]
        for fault in faults:
            is_old = fault.kind == "undefined" and fault.subject in words(known, "python2_builtins")
            # A module that only defines things may be there for Python 2 alone.
            is_reached = fault.certain and (script.runs_at_top_level or fault.via)
            if is_old and not (is_reached and may_get_python(facts, "3")):
                continue
            kind, message, fix = _explain(script, known, fault)
            cause = fault.subject
            if len(of_pylab) > 2 and fault in of_pylab:
                cause, kind, fix = "", "not-imported", "Add `from pylab import *` above, or import each name."
                message = (
                    f"{fault.subject} and other names of NumPy and Matplotlib are used, but never imported."
                )
            is_high = fault.certain and (is_sure or fault.kind in _SURE_ANYWHERE) and kind not in _NEVER_SURE
            yield Finding(
                subject=fault.subject,
                at=fault.at,
                via=fault.via,
                confidence="high" if is_high else "medium",
                kind=kind,
                cause=cause if kind in ("no-command", "unset-global") else f"{script.path} {cause}",
                message=message,
                fix=fix,
            )


def _faults_by_script(facts: Facts) -> Iterator[tuple[Script, list[Fault]]]:
    """A file that runs among another's variables is judged there, and not on its own."""
    borrowers = {call.script for call in facts.plan.calls if call.shares_session}
    borrowers |= {path for script in facts.scripts for path in script.included}
    found: dict[str, dict[tuple[str, Location], Fault]] = defaultdict(dict)
    own = [
        fault
        for script in facts.scripts
        for fault in script.faults
        if script.path not in borrowers or fault.kind not in _OF_VARIABLES
    ]
    traced = [
        fault
        for fault in faults_of((*facts.traces, *facts.incomplete_traces), *_KINDS)
        if fault.certain or fault.at.path in borrowers
    ]
    for fault in sorted([*own, *traced], key=lambda fault: not fault.certain):
        if fault.kind in _KINDS and (fault.certain or fault.kind not in _ONLY_IF_CERTAIN):
            found[fault.at.path].setdefault((fault.subject, fault.at), fault)
    for path, faults in found.items():
        if script := facts.script_at.get(path):
            yield script, list(faults.values())


def _is_of_pylab(known: str, name: str) -> bool:
    parts = table(known).get("known_star_imports", {}).get("pylab", "").split()
    return any(name in words("python-star-imports", part) for part in parts)


def _explain(script: Script, known: str, fault: Fault) -> tuple[str, str, str]:
    """`known` is the table of the script's language."""
    name = fault.subject
    if fault.kind in _WORDING:
        message, fix = (text.format(name=name, hint=fault.hint) for text in _WORDING[fault.kind])
        return fault.kind, message, fix
    if fault.kind == "magic":
        fix = (
            f"Add `%load_ext {fault.hint}` above."
            if fault.hint
            else "Remove the space after the % sign."
            if " " in name
            else "Remove it."
        )
        return fault.kind, f"IPython has no magic {name}.", fix
    if name in words(known, "python2_builtins") and name not in ("file", "buffer", "long"):
        kind = "python-2-notebook" if saved_before(script, "3") else "python-2"
        return (
            kind,
            f"{name} is built into Python 2 only.",
            "Port the code to Python 3, or declare python=2.7.",
        )
    if name == "__file__":
        return "undefined", "A notebook has no __file__.", "Use pathlib.Path.cwd(), the notebook's folder."
    customary = table(known).get("customary_names", {})
    statement = customary.get(name)
    is_module = name in sys.stdlib_module_names and name not in ("code", "this", "signal", "token")
    if statement or (customary and is_module):
        return (
            "not-imported",
            f"{name} is used, but never imported.",
            f"Add `{statement or 'import ' + name}` above.",
        )
    fix = f"Did you mean {fault.hint}?" if fault.hint else f"Define {name} above, or remove this code."
    return "undefined", f"{name} is used, but nothing above defines it.", fix
