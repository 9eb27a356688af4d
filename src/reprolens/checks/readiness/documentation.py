"""Can a stranger tell what to do?"""

from collections.abc import Iterator
from posixpath import join

from reprolens.checks.readiness.bootstrap import native_build, whole_environment
from reprolens.checks.readiness.metric import MAX_EVIDENCE, advise, metric, note, scored, seen, some
from reprolens.checks.readiness.sources import excerpt, main_program, unread_readme
from reprolens.facts.artifact import Facts
from reprolens.facts.project import MetadataKind, Readme, Topic
from reprolens.knowledge.vocabulary import table
from reprolens.model.location import Location
from reprolens.model.readiness import Evidence, Measures, Observation
from reprolens.project.layout import is_in
from reprolens.project.plan.graph import does_work
from reprolens.project.readme import is_filled
from reprolens.project.sentences import tells_how_to_install
from reprolens.project.terms import name_phrase
from reprolens.readers.paths import folder_of, name_of, stem_of, suffix_of

_SECTIONS: dict[Topic, str] = {
    "requirements": "requirements",
    "install": "installation",
    "usage": "usage",
    "results": "expected results",
}
_METADATA: dict[MetadataKind, tuple[str, str]] = {
    "licence": ("licence file", "LICENSE"),
    "citation": ("citation file", "CITATION.cff"),
    "codemeta": ("codemeta or Zenodo metadata", "codemeta.json"),
}
_INSTALLERS = {
    "requirements": "pip install -r {}",
    "conda": "conda env create -f {}",
    "pyproject": "pip install .",
    "setup.py": "pip install .",
    "renv.lock": "Rscript -e 'renv::restore()'",
    "julia-project": "julia --project -e 'import Pkg; Pkg.instantiate()'",
}
_MASTERS = {"do": "main.do", "r": "main.R"}


def _readme_name(readme: Readme) -> str:
    return readme.paths[0] if readme.paths else "a new README.md"


def _sections_with(readme: Readme, topic: Topic) -> Measures:
    return {"sections": len((readme.covers.keys() | {topic}) & _SECTIONS.keys())}


def _not_found(readme: Readme, what: str) -> Evidence:
    return seen(readme.paths[0], f"no {what}") if readme.paths else note("there is no README")


@metric
def doc_structure(facts: Facts) -> Observation:
    """Whether the README covers requirements, installation, usage, and results or outputs.

    Each of the four earns the same. A section is known by its heading or by what its body plainly does,
    and an empty or placeholder section earns nothing.
    """
    readme = facts.project.readme
    evidence = [
        seen(readme.covers[t], f"a section on {name}") for t, name in _SECTIONS.items() if t in readme.covers
    ]
    measures: Measures = {"sections": len(evidence)}
    missing = [name for topic, name in _SECTIONS.items() if topic not in readme.covers]
    if not missing:
        return scored(measures, evidence)
    reaches: dict[str, Measures] = {"doc_structure": {"sections": len(_SECTIONS)}}
    if "results" not in readme.covers:
        reaches["expected_outputs"] = {"readme": 1}
    sections = "a section" if len(missing) == 1 else "sections"
    advice = advise(f"In {_readme_name(readme)}, write {sections} on {some(missing)}.", **reaches)
    evidence.append(_not_found(readme, f"section on {some(missing).replace(' and ', ' or ')}"))
    return unread_readme(facts) or scored(measures, evidence, advice)


@metric
def install_instructions(facts: Facts) -> Observation:
    """How little a reader has to work out in order to install the project.

    One command that installs everything earns most: from a dependency file, the project itself, a container,
    a set-up script, or the build of a compiled project. Concrete commands in several steps, or for a list of
    packages, earn less. Prose or a bare list of requirements earns least.
    """
    readme = facts.project.readme
    builds = {step.at for step in facts.plan.steps if step.kind == "build"}
    building = [command for command in readme.commands if command.at in builds]
    if command := whole_environment(facts, [*readme.setup, *building]):
        message = f"one command installs everything: {excerpt(' '.join(command.words))}"
        return scored({"one_command": 1}, [seen(command.at, message)])
    measures: Measures = {}
    evidence = [
        seen(step.at, f"one step of several: {excerpt(' '.join(step.words))}")
        for step in readme.setup[:MAX_EVIDENCE]
    ]
    if evidence:
        measures["commands"] = 1
    elif at := _installs_in_prose(readme):
        measures["prose"] = 1
        evidence.append(seen(at, "says what to install, but gives no command"))
    known = [m for m in facts.environment.manifests if m.format in _INSTALLERS and m.role == "project"]
    example = " from a dependency file"
    if build := native_build(facts):
        example = f", such as `{' '.join(build[0])}`"
    elif known:
        example = f", such as `{_INSTALLERS[known[0].format].format(known[0].path)}`"
    elif any(step.language == "stata" for step in facts.plan.steps):
        example = ", such as one that runs a setup.do with each `ssc install`"
    advice = advise(
        f"In {_readme_name(readme)}, give one command that installs everything{example}.",
        install_instructions={"one_command": 1},
        env_bootstrap={"readme_command": 1},
        doc_structure=_sections_with(readme, "install"),
    )
    return unread_readme(facts) or scored(
        measures, evidence or [_not_found(readme, "install instructions")], advice
    )


def _installs_in_prose(readme: Readme) -> Location | None:
    if at := readme.covers.get("install"):
        return at
    for section in readme.sections:
        if "requirements" in section.topics and any(map(is_filled, section.blocks)):
            return section.at
        if "aside" not in section.topics and (at := tells_how_to_install(section)):
            return at
    return readme.covers.get("requirements")


@metric
def usage_examples(facts: Facts) -> Observation:
    """Whether a reader is shown how to use the project.

    A command in the README that runs the project earns most, then a snippet of code that uses it, then a
    folder of examples or tutorials. Commands that install or test are not usage.
    """
    project, readme = facts.project, facts.project.readme
    by_level = {
        "command": [
            seen(run.at, f"runs the project: {excerpt(run.text)}") for run in readme.runs if run.command
        ],
        "snippet": [seen(at, "a snippet that uses the project") for at in readme.snippets],
        "folder": [seen(folder, "a folder of examples") for folder in project.examples],
    }
    measures: Measures = {level: 1 for level, found in by_level.items() if found}
    evidence = [item for found in by_level.values() for item in found[:5]]
    if not measures and (unread := unread_readme(facts)):
        return unread
    advice = None
    if "command" not in measures and (program := main_program(facts)):
        starters = {"ipynb": ["python", "jupyter execute {}"], **table("plan")["scripts"]}
        starter = starters.get(suffix_of(program)) if " " not in program else None
        example = f"`{starter[1].replace('{}', program)}`" if starter else f"one for {program}"
        advice = advise(
            f"In {_readme_name(readme)}, give the command that runs the work, such as {example}.",
            usage_examples={"command": 1},
            execution_entry_point={"readme_says": 1},
            doc_structure=_sections_with(readme, "usage"),
        )
    return scored(
        measures, evidence or [_not_found(readme, "command or snippet that uses the project")], advice
    )


@metric
def execution_entry_point(facts: Facts) -> Observation:
    """Whether it is plain where to start.

    Full credit goes to a run or main script in the top folder, a run target, a default workflow or a declared
    console script. A README that says what to run first earns most of it.
    """
    if evidence := list(_entry_points(facts)):
        return scored({"entry_point": 1}, evidence)
    readme, program = facts.project.readme, main_program(facts)
    master = _MASTERS.get(suffix_of(program or ""), "run.sh")
    text = f"Add a {master} to the top folder that starts {program} and the other steps."
    advice = advise(text, execution_entry_point={"entry_point": 1}) if program else None
    for run in readme.runs:
        if run.target or not run.command or not run.command.program.startswith(("jupyter", "ipython")):
            return scored(
                {"readme_says": 1}, [seen(run.at, f"says what to run: {excerpt(run.text)}")], advice
            )
    if len(facts.plan.steps) == 1 and "/" in (path := facts.plan.steps[0].path):
        return scored(
            {}, [seen(path, "not in the top folder, and the README does not say to run it")], advice
        )
    return scored({}, [note("no run script, run target, default workflow or console script")], advice)


def _is_named_to_start(stem: str) -> bool:
    name = name_phrase(stem)
    is_short = len(name.tokens) <= 2 and name.has("entry_scripts", "layout")
    return is_short or name.tokens[:1] in (["run"], ["main"], ["reproduce"])


def _entry_points(facts: Facts) -> Iterator[Evidence]:
    project = facts.project
    tops = ("", project.home)
    for script in facts.scripts:
        folder, name = folder_of(script.path), name_phrase(stem_of(script.path))
        if name_of(script.path) == "__main__.py":
            is_entry = folder_of(folder).removeprefix(project.home).strip("/") in ("", "src")
        else:
            is_entry = folder in tops and _is_named_to_start(stem_of(script.path))
        if (
            is_entry
            and does_work(script)
            and not name.has("not_entry_scripts", "layout")
            and not is_in(script.path, "tests")
        ):
            yield seen(script.path, "a script that starts the work")
    for task in project.tasks:
        is_named = task.default or task.name == "all" or name_phrase(task.name).has("run_tasks", "layout")
        if task.analysis and is_named and folder_of(task.at.path) in tops:
            yield seen(task.at, f"a run target: `{task.runner} {excerpt(task.name)}`")
    yield from (
        seen(item.at, f"the default workflow of {item.engine}") for item in project.workflows if item.default
    )
    build = native_build(facts)
    if (
        build
        and build[0][0] == "cargo"
        and (main := join(folder_of(build[1].path), "src/main.rs")) in facts.own
    ):
        yield seen(main, "the program that `cargo run` starts")
    for manifest in facts.environment.manifests:
        if manifest.console_scripts and manifest.role == "project":
            yield seen(manifest.path, f"declares the command {some(manifest.console_scripts)}")


@metric
def reuse_metadata(facts: Facts) -> Observation:
    """Whether others may reuse the work and can credit it.

    Three kinds of file count: a licence, a citation file, and codemeta or Zenodo metadata.
    """
    found = facts.project.metadata
    evidence = [
        seen(found[k], name) if k in found else note(f"no {name}") for k, (name, _) in _METADATA.items()
    ]
    missing = [file for kind, (_, file) in _METADATA.items() if kind not in found]
    advice = advise(f"Add {some(missing)}.", reuse_metadata={"kinds": len(_METADATA)}) if missing else None
    return scored({"kinds": len(found)}, evidence, advice)


METRICS = (doc_structure, install_instructions, usage_examples, execution_entry_point, reuse_metadata)
