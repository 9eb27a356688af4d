from collections.abc import Iterator

from reprolens.checks.blockers.analysis.absence import explain_absence
from reprolens.checks.blockers.analysis.files import failed_visits, judged_runs, shipped_files
from reprolens.checks.blockers.analysis.wording import as_written, confidence_of
from reprolens.checks.blockers.rule import rule
from reprolens.facts.artifact import Facts
from reprolens.facts.finding import Finding
from reprolens.readers.contents import is_lfs_pointer


@rule("missing-input", "missing_data")
def missing_input(facts: Facts) -> Iterator[Finding]:
    """The code reads a file that is not shipped, downloaded or written earlier.

    This is the commonest reason for a run to fail. The finding says which case it is: the name has another
    letter case or a backslash, the file is in another folder, still zipped or only a Git LFS pointer, another
    notebook makes it, or it lies on the author's disk. A notebook runs in its own folder, and a script there
    or in any folder above. A path that cannot be known without running the code is never reported.

    Before:

    ```python
    levels = pd.read_csv("/home/lab7/tide/data/levels.csv")
    ```

    After:

    ```python
    levels = pd.read_csv("data/levels.csv")
    ```
    """
    for run, visit in failed_visits(facts):
        if visit.status == "absent":
            yield explain_absence(facts, run, visit)
    files = shipped_files(facts).files
    pointers: dict[str, bool] = {}
    for run in judged_runs(facts):
        for visit in run.visits:
            if visit.status == "shipped" and visit.path in files:
                if visit.path not in pointers:
                    pointers[visit.path] = is_lfs_pointer(facts.listing, visit.path)
                if pointers[visit.path]:
                    yield Finding(
                        subject=as_written(visit),
                        at=visit.access.at,
                        via=visit.access.via or visit.access.at,
                        confidence=confidence_of(facts, run, visit),
                        kind="lfs-pointer",
                        cause="lfs-pointer",
                        message=f"{visit.path} is a Git LFS pointer, not the file itself.",
                        fix="Run `git lfs pull`, and put the real files in any archive that you publish.",
                    )
