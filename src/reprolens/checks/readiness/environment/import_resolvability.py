"""Whether what the code imports is declared."""

from reprolens.artifact.imports import Need
from reprolens.checks.readiness.environment.usage import is_unread_source
from reprolens.checks.readiness.metric import (
    advise,
    metric,
    not_applicable,
    note,
    scored,
    seen,
    some,
    unknown,
)
from reprolens.facts.artifact import Facts
from reprolens.model.readiness import Observation
from reprolens.text import plural


@metric
def import_resolvability(facts: Facts) -> Observation:
    """Is every package that the code imports declared?

    The share of distinct third-party Python, R and Julia packages that a dependency file, a container
    recipe or an install line in the code declares. The standard library, the project's own modules and
    imports whose failure is handled are not counted. A package that arrives only as another's dependency,
    or is named only in the README, is undeclared.
    """
    needed = facts.imports.needs
    if not needed:
        has_code = any(script.lines and script.language != "shell" for script in facts.scripts)
        unreadable = None if has_code else unknown(facts, is_unread_source)
        return unreadable or not_applicable("the code imports no third-party package")
    missing = [need for need in needed if not need.declared]
    summary = note(f"{len(needed) - len(missing):,} of {plural(len(needed), 'imported package')} declared")
    evidence = [summary, *(seen(need.at, _explain(facts, need)) for need in missing)]
    advice = advise(
        f"Declare {_listed(facts, missing)} in a dependency file.", import_resolvability={"share": 1}
    )
    return scored({"share": 1 - len(missing) / len(needed)}, evidence, advice if missing else None)


def _listed(facts: Facts, missing: list[Need]) -> str:
    """By the names to install, where those are known."""
    names = {
        need: facts.imports.distribution(need.package) if need.language == "python" else need.package
        for need in missing
    }
    known = list(filter(None, names.values()))
    others = [f"`{need.package}`" for need, name in names.items() if not name]
    if not others:
        return some(known)
    rest = f"the {'packages that provide' if others[1:] else 'package that provides'} {some(others)}"
    return f"{some(known)}{',' if known[1:] else ''} and {rest}" if known else rest


def _explain(facts: Facts, need: Need) -> str:
    if need.in_readme_only:
        return f"{need.package} is named only in the README"
    bringer = facts.imports.arrives_with(need.package, need.language)
    return f"{need.package} is not declared" + (f"; it only arrives with {bringer}" if bringer else "")
