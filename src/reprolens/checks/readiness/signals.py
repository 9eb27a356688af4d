"""Can results be repeated and checked?"""

from collections.abc import Iterator
from itertools import pairwise

from reprolens.checks.readiness.metric import (
    advise,
    metric,
    not_applicable,
    note,
    scored,
    seen,
    share_clean,
    some,
    unknown,
)
from reprolens.checks.readiness.sources import is_source, is_test, main_program, source_files, unread_code
from reprolens.facts.artifact import Facts
from reprolens.knowledge.vocabulary import words
from reprolens.model.location import Location
from reprolens.model.readiness import Evidence, Measures, Observation
from reprolens.project.layout import is_in
from reprolens.readers.paths import name_of
from reprolens.text import plural


@metric
def notebook_exec_order(facts: Facts) -> Observation:
    """Of the notebooks with saved execution counts, the share whose counts rise from top to bottom.

    Gaps are fine. A count that falls or repeats shows that the saved outputs did not come from one run.
    """
    notebooks = {script.path: script.notebook.counts for script in facts.scripts if script.notebook}
    run = {path: counts for path, counts in notebooks.items() if counts}
    if not run:
        unread = None if notebooks else unknown(facts, lambda path: path.endswith(".ipynb"))
        return unread or not_applicable("no notebook has saved execution counts")
    faults = {}
    for path, counts in run.items():
        for (_, before), (cell, count) in pairwise(counts):
            if count <= before:
                faults[path] = seen(Location(path, cell), f"execution count {count} follows {before}")
                break
    evidence = [
        note(f"{len(run) - len(faults):,} of {plural(len(run), 'notebook')} run in order"),
        *faults.values(),
    ]
    text = f"Restart the kernel, run all cells and save: {some(faults, 2)}."
    advice = advise(text, notebook_exec_order={"share": 1}) if faults else None
    return scored(share_clean(len(run), len(faults)), evidence, advice)


@metric
def test_file_presence(facts: Facts) -> Observation:
    """Whether the project has tests.

    Each file that holds real tests earns credit, up to a limit. A name such as test_x.py is not enough.
    """
    evidence = [seen(script.path, "holds tests") for script in facts.scripts if script.has_tests]
    evidence += [seen(path, "holds tests") for path in facts.project.other_tests]
    if not evidence and not any(map(is_test, facts.scripts)):
        unread = unknown(
            facts, lambda p: is_source(p) and (is_in(p, "tests") or name_of(p).startswith("test"))
        )
        if unread:
            return unread
    count = len(evidence)
    text = (
        "Add a second file of tests."
        if count
        else "Add two files of tests, such as one that checks a known result."
    )
    advice = advise(text, test_file_presence={"files": 2}) if count < 2 and source_files(facts) else None
    return scored({"files": count}, evidence or [note("no file holds tests")], advice)


@metric
def expected_outputs(facts: Facts) -> Observation:
    """Whether a reader has something to compare a run with.

    A folder of results, figures or reference outputs earns most. Then comes a README that shows or describes
    what to expect, then outputs saved in notebooks or loose result files. A logo or a diagram is no result.
    """
    outputs = facts.project.outputs
    notebooks = [script.path for script in facts.scripts if script.notebook and script.notebook.has_outputs]
    by_level = {
        "folder": [seen(folder, "a folder of results") for folder in outputs.folders],
        "readme": [seen(item.at, "shows or describes what to expect") for item in outputs.described],
        "saved": [seen(path, "has saved outputs") for path in notebooks[:3]]
        + [seen(path, "a result file") for path in outputs.loose],
    }
    measures: Measures = {level: 1 for level, found in by_level.items() if found}
    evidence = [item for found in by_level.values() for item in found[:5]]
    text = "Commit the figures and tables of your own run to a results folder, for others to compare with."
    advice = None if outputs.folders else advise(text, expected_outputs={"folder": 1})
    return scored(measures, evidence or [note("no results are committed, shown or described")], advice)


@metric
def ci_presence(facts: Facts) -> Observation:
    """Whether a continuous integration service has a job to run.

    GitHub Actions, GitLab CI, CircleCI, Travis CI, Azure Pipelines, Jenkins and others count.
    """
    project = facts.project
    if project.ci:
        return scored({"job": 1}, [seen(item.at, f"a job for {item.text}") for item in project.ci])
    work = "the tests" if any(script.has_tests for script in facts.scripts) else main_program(facts)
    text = f"Add a CI job, such as a GitHub Actions workflow, that installs the project and runs {work}."
    advice = advise(text, ci_presence={"job": 1}) if work else None
    return unknown(facts, project.unread_ci.__contains__) or scored({}, [note("no CI job")], advice)


@metric
def config_externalised(facts: Facts) -> Observation:
    """Whether parameters can be changed without editing the code.

    A configuration file that the code reads earns most, and command-line options earn less.
    A configuration file that nothing reads earns nothing.
    """
    read = facts.project.configuration.read
    options = [
        s.options
        for s in facts.scripts
        if s.options and name_of(s.path)[0] != "." and not is_test(s) and not is_in(s.path, "docs", "tooling")
    ]
    measures: Measures = {name: 1 for name, found in (("config_file", read), ("options", options)) if found}
    evidence = [seen(item.at, f"reads parameters from {item.text}") for item in read[:5]]
    evidence += [seen(at, "takes command-line options") for at in options[:5]]
    program = main_program(facts)
    text = f"Move the parameters of {program} into a file such as config.yaml, and read them from there."
    advice = advise(text, config_externalised={"config_file": 1}) if program and not read else None
    found = scored(
        measures, evidence or [note("no configuration file is read and no options are taken")], advice
    )
    return found if measures else unread_code(facts) or found


@metric
def hardware_requirements(facts: Facts) -> Observation:
    """Where the code or its dependencies use a GPU, whether the README or the environment says so."""
    uses = list(_gpu_uses(facts))
    stated = list(_gpu_statements(facts))
    if not uses:
        return unread_code(facts) or not_applicable("nothing uses a GPU")
    if stated:
        return scored({"stated": 1}, [*stated[:3], *uses[:3]])
    advice = advise(
        "Say in the README which GPU and CUDA version the work needs, and whether it runs without one.",
        hardware_requirements={"stated": 1},
    )
    return scored({}, [note("neither the README nor the environment speaks of a GPU"), *uses], advice)


def _gpu_uses(facts: Facts) -> Iterator[Evidence]:
    yield from (
        seen(s.gpu.at, f"uses a GPU: {s.gpu.text}") for s in facts.scripts if s.gpu and not is_test(s)
    )
    for manifest in facts.environment.manifests:
        for item in manifest.requirements if not manifest.locked else ():
            name = item.name.lower()
            is_known = (
                name in words("layout", "gpu_packages") or name.endswith("-gpu") or name.startswith("cupy-")
            )
            if is_known and not item.optional:
                yield seen(item.at, f"{item.name} uses a GPU")
    yield from (seen(path, "CUDA code") for path in facts.own if path.endswith(".cu"))


def _gpu_statements(facts: Facts) -> Iterator[Evidence]:
    if at := facts.project.readme.gpu:
        yield seen(at, "speaks of the GPU")
    marks = tuple(words("layout", "gpu_statements"))
    for container in facts.environment.containers:
        if any(mark in (container.base or "").lower() for mark in (*marks, "gpu", "nvcr")):
            yield seen(Location(container.path, None, container.line), "its base image is made for a GPU")
    for item in (item for manifest in facts.environment.manifests for item in manifest.requirements):
        text = item.text.lower()
        if "+cu" in text or (any(mark in text for mark in marks) and item.name != "pycuda"):
            yield seen(item.at, f"{item.name} declares the GPU's software")
    for script in facts.scripts:
        if script.language == "shell" and any(
            m in script.text.get(None, "") for m in ("--gres=gpu", "--gpus")
        ):
            yield seen(script.path, "asks for a GPU")


METRICS = (
    notebook_exec_order,
    test_file_presence,
    expected_outputs,
    ci_presence,
    config_externalised,
    hardware_requirements,
)
