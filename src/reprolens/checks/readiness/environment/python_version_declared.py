"""Whether the interpreter's version is stated."""

from reprolens.checks.readiness.environment.usage import main_language
from reprolens.checks.readiness.metric import advise, metric, note, scored, seen, unknown
from reprolens.ecosystems.stated_interpreters import readme_runtimes, recorded_versions, script_runtimes
from reprolens.facts.artifact import Facts
from reprolens.model.readiness import Observation

_NAMES = {"python": "Python", "r": "R", "julia": "Julia"}
_PLACES = {
    "python": ".python-version, environment.yml or pyproject.toml",
    "r": "renv.lock or DESCRIPTION",
    "julia": "the [compat] table of Project.toml",
}


@metric
def python_version_declared(facts: Facts) -> Observation:
    """Is the version of Python, R or Julia declared?

    It counts in full in a file that an installer reads, such as .python-version, pyproject.toml,
    environment.yml, renv.lock or a container recipe, and in part in the README alone. The version in a
    notebook's metadata is a record of one run, not a declaration.
    """
    if declared := facts.environment.runtimes or script_runtimes(facts):
        evidence = (seen(found.at, f"{_NAMES[found.language]} {found.specifier}") for found in declared)
        return scored({"declared": 1}, evidence)
    language = main_language(facts)
    recorded = next(iter(recorded_versions(facts, language)), None)
    hint = f" (the notebooks record {recorded})" if recorded else ""
    text = f"Declare the version of {_NAMES[language]}{hint} in {_PLACES[language]}."
    advice = advise(text, python_version_declared={"declared": 1})
    for stated in readme_runtimes(facts):
        message = f"{_NAMES[stated.language]} {stated.specifier}, in the README only"
        return scored({"readme_only": 1}, [seen(stated.at, message)], advice)
    unreadable = unknown(facts, facts.environment.unread.__contains__)
    if unreadable and not any(manifest.requirements for manifest in facts.environment.manifests):
        return unreadable
    return scored({}, [note("no file states a version of Python, R or Julia")], advice)
