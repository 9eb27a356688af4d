import re
from collections.abc import Iterator

from reprolens.checks.blockers.analysis.versions import all_allow_from, may_get_python, saved_before
from reprolens.checks.blockers.rule import rule
from reprolens.facts.artifact import Facts
from reprolens.facts.code import Import, Script, Usage
from reprolens.facts.finding import Finding
from reprolens.facts.shared import shared_by_script
from reprolens.knowledge import removed_apis
from reprolens.knowledge.removed_apis import Removal
from reprolens.knowledge.vocabulary import words
from reprolens.model.location import Location


@rule("removed-api", "code_error")
def removed_api(facts: Facts) -> Iterator[Finding]:
    """The code uses something that the newest allowed version of a package has removed.

    An installer picks the newest version that the declarations allow, so code that ran in its day breaks
    without anyone touching it. An old pin, or a declared Python too old for the release, clears the finding.

    Before, with `numpy` unpinned:

    ```python
    levels = np.zeros(3, dtype=np.float)
    ```

    After:

    ```python
    levels = np.zeros(3, dtype=float)
    ```
    """
    for script in facts.scripts:
        for usage in script.usages:
            removal = removed_apis.removal(usage.name)
            top = removed_apis.package_of(usage.name)
            if (
                may_get_python(facts, removal.python)
                and not any(map(facts.imports.declarations, words("blockers", f"restore_{top}")))
                and facts.imports.origin(script, Import(top, usage.at)) != "local"
            ):
                declared = facts.imports.declarations(removal.distribution)
                if all_allow_from((item.versions for item in declared), removal.release):
                    yield _finding(facts, script, usage, removal, top, bool(declared))


@shared_by_script
def _import_places(script: Script) -> set[Location]:
    return {imported.at for imported in script.imports}


def _finding(
    facts: Facts, script: Script, usage: Usage, removal: Removal, top: str, is_declared: bool
) -> Finding:
    name = usage.name.removesuffix("[").replace(".*.", ".")
    is_method = ":" in name
    subject = "." + name.partition(":")[2] if is_method else name
    instead = removal.instead.replace("{}", name.rpartition(".")[2])
    package = "Python" if removal.distribution == "python" else removal.distribution
    when = f"{'in' if removal.below == removal.release else 'by'} {package} {removal.release}"
    pin = f"declare {removal.distribution}<{removal.below}"
    # A package that arrives with another may be held back by that one's own limits.
    is_held_back = not is_declared and bool(facts.imports.arrives_with(top))
    is_sure = (
        not usage.deferred and not is_held_back and not (is_method and name.endswith(("items()", "mad()")))
    )
    kind = "import" if usage.at in _import_places(script) else "removed"
    if saved_before(script, removal.python):
        kind = "after-its-day"
    return Finding(
        subject=subject,
        at=usage.at,
        confidence="high" if is_sure else "medium",
        kind=kind,
        cause=f"{top} {subject.rpartition('.')[2]}",  # Two rows may spell one name.
        in_function=usage.deferred,
        message=f"{subject} was removed {when}, and nothing asks for an older one.",
        fix=f"Use {instead}, or {pin}." if instead else f"Change this use, or {pin}.",
        replacement=instead if re.fullmatch(r"[\w.]+", instead) and "{}" in removal.instead else None,
    )
