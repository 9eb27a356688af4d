"""Whether the interpreter's version is stated."""

from reprolens.checks.readiness.environment.usage import advice_for, main_language
from reprolens.checks.readiness.metric import advise, metric, note, scored, seen, unknown
from reprolens.ecosystems.stated_interpreters import recorded_versions, script_runtimes
from reprolens.facts.artifact import Facts
from reprolens.facts.environment import Runtime
from reprolens.model.readiness import Observation


@metric
def python_version_declared(facts: Facts) -> Observation:
    """Is the version of Python, R or Julia declared, or that of the project's own language?

    It counts in full in a file that an installer reads, such as .python-version, pyproject.toml,
    environment.yml, renv.lock, rust-toolchain.toml or a container recipe, and in part in the README alone.
    The version in a notebook's metadata is a record of one run, not a declaration.
    """
    language, about = main_language(facts), advice_for(facts)
    counted = {"python", "r", "julia", language}
    in_files = (*facts.environment.runtimes, *script_runtimes(facts))
    if declared := [found for found in in_files if found.language in counted]:
        return scored({"declared": 1}, (seen(found.at, _shown(found)) for found in declared))
    recorded = next(iter(recorded_versions(facts, language)), None)
    hint = f" (the notebooks record {recorded})" if recorded else ""
    text = f"Declare the version of {about['name']}{hint} in {about['version_in']}."
    advice = advise(text, python_version_declared={"declared": 1})
    for stated in facts.environment.documented_runtimes:
        if stated.language in counted and stated.at.path in facts.project.readme.paths:
            return scored(
                {"readme_only": 1}, [seen(stated.at, f"{_shown(stated)}, in the README only")], advice
            )
    unreadable = unknown(facts, facts.environment.unread.__contains__)
    if unreadable and not any(manifest.requirements for manifest in facts.environment.manifests):
        return unreadable
    return scored({}, [note(f"no file states a version of {about['name']}")], advice)


def _shown(found: Runtime) -> str:
    name = {"cmake": "CMake", "matlab": "MATLAB"}.get(found.language, found.language.capitalize())
    return f"{name} {found.specifier}"
