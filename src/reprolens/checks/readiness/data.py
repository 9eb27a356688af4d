"""Can the inputs be found and fetched?"""

from reprolens.checks.readiness.metric import advise, metric, note, scored, seen, some, unknown
from reprolens.checks.readiness.sources import excerpt, main_program, source_files, unread_code, unread_readme
from reprolens.facts.artifact import Facts
from reprolens.model.readiness import Advice, Evidence, Measures, Observation
from reprolens.project.layout import is_in
from reprolens.project.readme_files import is_readme
from reprolens.readers.paths import folder_of, name_of, suffix_of
from reprolens.text import plural

FULL_DOCUMENT = 100
_KINDS = ("document", "section", "mention")
_PLACES = {
    "archive": "a data archive",
    "database": "a domain database or data hub",
    "code_host": "a code host",
    "other_url": "an address outside any archive",
}


@metric
def data_description(facts: Facts) -> Observation:
    """Whether a reader is told what the data are.

    A document about the data earns most: a README in a data folder, a datasheet, a data dictionary.
    A README section about data or inputs earns less, and a passing mention least. Longer text earns more.
    """
    descriptions = sorted(
        facts.project.data.descriptions, key=lambda item: (_KINDS.index(item.kind), -item.words)
    )
    measures: Measures = {}
    evidence = []
    for item in descriptions:
        if item.kind == "mention":
            if not measures:
                evidence.append(seen(item.at, "the data are mentioned in passing"))
            measures["mention"] = 1
        else:
            measures.setdefault(f"{item.kind}_words", item.words)
            evidence.append(seen(item.at, f"a {item.kind} about the data, of {plural(item.words, 'word')}"))
    if not measures:
        unread = unknown(facts, lambda path: is_readme(path) and is_in(path, "data")) or unread_readme(facts)
        if unread:
            return unread
        evidence.append(note("no document or README section describes the data"))
    what = "say where the data come from, what each file and column holds, and in which units"
    if "document_words" in measures:
        text = f"Extend {descriptions[0].at.path} to {FULL_DOCUMENT} words or more: {what}."
    else:
        folders = [folder_of(path) for path in facts.project.data.files[:1] if is_in(path, "data")]
        path = f"{folders[0]}/README.md" if folders else "DATA.md"
        text = f"Add {path}, of {FULL_DOCUMENT} words or more: {what}."
    is_full = measures.get("document_words", 0) >= FULL_DOCUMENT
    advice = advise(text, data_description={"document_words": FULL_DOCUMENT})
    return scored(measures, evidence, None if is_full else advice)


@metric
def data_pointer(facts: Facts) -> Observation:
    """Whether the data can be found, and how lasting their place is.

    From most credit to least: a record or DOI of a data archive; a link or accession of a domain database
    or data hub; data on a code host, or committed here and read by the code; another address; data files
    that are committed but not seen to be read. Only what the documents present or the code uses as data
    counts. The paper's DOI, a software badge and a clone link do not.
    """
    data = facts.project.data
    measures: Measures = {pointer.kind: 1 for pointer in data.pointers}
    found = [seen(item.at, f"{excerpt(item.target)}: {_PLACES[item.kind]}") for item in data.pointers]
    lasting = sum(pointer.kind != "other_url" for pointer in data.pointers)
    found[lasting:lasting] = [
        seen(item.at, f"reads {item.text}, which is committed") for item in data.read[:5]
    ]
    if data.read:
        measures["committed_and_read"] = 1
    elif data.files:
        measures["committed"] = 1
        found += [seen(path, "a committed data file that no code is seen to read") for path in data.files[:5]]
    if not measures:
        if not source_files(facts) and (unread := unread_readme(facts)):
            return unread
        found.append(note("no data are committed, linked or named by an accession"))
    inputs = some(_inputs(facts), 2) or "the input data"
    text = f"Deposit {inputs} in an archive such as Zenodo or Dryad, and give the DOI in the README."
    if data.restrictions:
        text = "In the README, cite the restricted data by the DOI of their provider's record."
    advice = None if "archive" in measures else advise(text, data_pointer={"archive": 1})
    return scored(measures, found, advice)


def _inputs(facts: Facts) -> list[str]:
    read = [name_of(item.text) for item in facts.project.data.read]
    return read if len(read) <= 3 else []


@metric
def workflow_orchestration(facts: Facts) -> Observation:
    """Whether the order of the analysis's steps is written down for a machine.

    A workflow engine's file (Snakemake, Nextflow, CWL, WDL, DVC, targets and others) earns most. Then comes
    a Makefile or other task file that runs the analysis, then a script that runs the steps in order.
    A Makefile that only compiles, tests or builds documentation earns nothing.
    """
    project = facts.project
    by_level = {
        "engine": [seen(item.at, f"a workflow for {item.engine}") for item in project.workflows],
        "makefile": [
            seen(task.at, f"`{task.runner} {excerpt(task.name)}` runs the analysis")
            for task in project.tasks
            if task.analysis
        ],
        "script": [seen(item.at, f"runs {excerpt(item.text)}") for item in project.pipelines],
    }
    measures: Measures = {level: 1 for level, found in by_level.items() if found}
    evidence = [item for found in by_level.values() for item in found]
    program = main_program(facts)
    advice = None
    if "engine" not in measures and program:
        engine = "a _targets.R" if suffix_of(program) in ("r", "rmd") else "a Snakefile"
        advice = advise(
            f"Add {engine}, or another engine's workflow, with a rule for each step, such as {program}.",
            workflow_orchestration={"engine": 1},
            execution_entry_point={"entry_point": 1},
        )
    return scored(
        measures, evidence or [note("no workflow, Makefile or script runs the steps in order")], advice
    )


@metric
def data_acquisition_script(facts: Facts) -> Observation:
    """Whether code fetches the data, so that nobody has to by hand.

    Live code that downloads data earns credit, and so does data that DVC, DataLad or Git LFS tracks.
    Downloading a tool, or a download that is commented out, does not.
    """
    data = facts.project.data
    evidence: list[Evidence] = [
        seen(item.at, f"downloads data: {excerpt(item.text)}") for item in data.downloads
    ]
    evidence += [seen(item.at, f"{item.text} tracks data") for item in data.tracked]
    measures: Measures = {
        name: 1 for name, found in (("downloads", data.downloads), ("tracked", data.tracked)) if found
    }
    if measures:
        return scored(measures, evidence)
    return unread_code(facts) or scored({}, [note("no code downloads data")], _advise_download(facts))


def _advise_download(facts: Facts) -> Advice | None:
    if facts.project.data.restrictions:
        return None  # No script can fetch them, and they must not be deposited.
    if pointers := facts.project.data.pointers:
        text = f"Add a script that downloads the data from {excerpt(pointers[0].target)}."
        return advise(text, data_acquisition_script={"downloads": 1})
    return advise(
        "Deposit the input data in an archive such as Zenodo, and add a script that downloads them.",
        data_acquisition_script={"downloads": 1},
        data_pointer={"archive": 1},
    )


METRICS = (data_description, data_pointer, workflow_orchestration, data_acquisition_script)
