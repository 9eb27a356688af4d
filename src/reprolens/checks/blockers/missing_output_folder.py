from collections.abc import Iterator

from reprolens.checks.blockers.analysis.disk import is_absolute, is_outside
from reprolens.checks.blockers.analysis.files import comes_before, failed_visits, made_elsewhere
from reprolens.checks.blockers.analysis.wording import confidence_of, from_folder
from reprolens.checks.blockers.rule import rule
from reprolens.facts.artifact import Facts
from reprolens.facts.code import Script
from reprolens.facts.finding import Finding
from reprolens.facts.shared import shared_by_script
from reprolens.knowledge.vocabulary import table

_CREATE = {
    "python": 'os.makedirs("{}", exist_ok=True)',
    "r": 'dir.create("{}", recursive = TRUE)',
    "julia": 'mkpath("{}")',
    "matlab": "mkdir('{}')",
    "stata": 'capture mkdir "{}"',
}


@rule("missing-output-folder", "missing_data")
def missing_output_folder(facts: Facts) -> Iterator[Finding]:
    """The code writes into a folder that is neither shipped nor created.

    Git keeps no empty folders, so `figures/` is there for the author and for nobody else. The run fails at
    the end, when the work has been done.

    Before:

    ```python
    plt.savefig("figures/tide.png")
    ```

    After:

    ```python
    os.makedirs("figures", exist_ok=True)
    plt.savefig("figures/tide.png")
    ```
    """
    for run, visit in failed_visits(facts):
        if visit.status != "no-folder" or visit.path in ("/home", "/Users"):
            continue
        folder, confidence = visit.path, confidence_of(facts, run, visit)
        kind, message = "absent", f"The folder {folder} is not shipped, and this run does not create it."
        fix = "Write into a folder inside the project, and create it first."
        if is_absolute(folder):
            kind, message = "authors-disk", f"The folder {folder} is on the author's own machine."
        elif is_outside(folder):
            kind, message = "outside", f"The folder {folder} lies outside the artifact."
        else:
            if visit.access.action == "mkdir":
                message = f"{folder} does not exist, and this call does not make parent folders."
            language = facts.script_at.get(visit.access.at.path, run.script).language
            create = _CREATE.get(language, "mkdir -p {}").format(from_folder(folder, visit.cwd))
            fix = f"Call {create} before this line, or ship {folder}/.gitkeep."
            maker = made_elsewhere(facts, run, folder)
            if maker and maker[0] != run.script.path:
                kind, message = "made-elsewhere", f"The folder {folder} exists only once {maker[0]} has run."
                confidence = "medium" if confidence == "high" else confidence
                if comes_before(facts, maker[0], run):
                    kind, confidence = "made-earlier", "low"
            if from_folder(folder, visit.cwd) in _made_by_libraries(run.script):
                confidence = "low"
        at = visit.access.at
        via = visit.access.via or at
        yield Finding(
            subject=folder, at=at, via=via, confidence=confidence, kind=kind, message=message, fix=fix
        )


@shared_by_script
def _made_by_libraries(script: Script) -> set[str]:
    made = table("blockers")["folders_made_by"]
    return {
        folder for item in script.imports for folder in made.get(item.module.partition(".")[0], "").split()
    }
