"""Whether what the code imports is declared."""

from reprolens.readers.facts.artifact import Facts
from reprolens.readers.imports import Need
from reprolens.readiness.environment.usage import is_unread_source
from reprolens.readiness.metric import advise, metric, not_applicable, note, scored, seen, some, unknown
from reprolens.results.readiness import Observation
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
    listed = some(_installed_as(facts, need) for need in missing)
    advice = advise(f"Declare {listed} in a dependency file.", import_resolvability={"share": 1})
    return scored({"share": 1 - len(missing) / len(needed)}, evidence, advice if missing else None)


def _installed_as(facts: Facts, need: Need) -> str:
    if need.language != "python":
        return need.package
    return facts.imports.distribution(need.package) or f"the package that provides `{need.package}`"


def _explain(facts: Facts, need: Need) -> str:
    bringer = facts.imports.arrives_with(need.package, need.language)
    return f"{need.package} is not declared" + (f"; it only arrives with {bringer}" if bringer else "")
