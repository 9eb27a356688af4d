from collections.abc import Iterator
from difflib import get_close_matches

from reprolens.checks.blockers.analysis.files import failed_visits, shipped_files
from reprolens.checks.blockers.rule import rule
from reprolens.facts.artifact import Facts
from reprolens.facts.finding import Finding
from reprolens.facts.plan import Absence
from reprolens.model.location import Location
from reprolens.readers.paths import folder_of, name_of, suffix_of

MAX_HINTS = 20
MAX_EXCERPT = 200
MAX_COMPARED = 2000
_NOUNS = {"script": "script", "input": "input", "settings": "settings file", "environment": "dependency file"}


@rule("missing-named-file", "missing_data")
def missing_named_file(facts: Facts) -> Iterator[Finding]:
    """The README or a workflow names a script, input or target that does not exist.

    Files get renamed and the README is left behind. A reader who types the command gets an error at once, and
    cannot know which file was meant. A file that an earlier step or rule may make is not reported.

    Before, where the script is `evaluate.py`:

    ```sh
    python eval.py
    ```

    After:

    ```sh
    python evaluate.py
    ```
    """
    absences = [item for item in facts.plan.absences if item.role != "environment"]
    # Where the code is seen to read the file, `missing-input` says more.
    read = {visit.path for _, visit in failed_visits(facts)} if absences else ()
    for number, item in enumerate(absences):
        if item.role in ("script", "target") or item.path not in read:
            yield _finding(facts, item, with_hint=number < MAX_HINTS)


@rule("missing-dependency-file", "install_dep")
def missing_dependency_file(facts: Facts) -> Iterator[Finding]:
    """The README or a workflow installs from a file that does not exist.

    The install command fails. Where the README offers it as another way to install, or a workflow needs the
    file only under an option that the plan does not give, the confidence is low.

    Before, where the file is `requirements.txt`:

    ```sh
    pip install -r requirement.txt
    ```

    After:

    ```sh
    pip install -r requirements.txt
    ```
    """
    absences = [item for item in facts.plan.absences if item.role == "environment"]
    return (_finding(facts, item, with_hint=number < MAX_HINTS) for number, item in enumerate(absences))


def _finding(facts: Facts, item: Absence, *, with_hint: bool) -> Finding:
    fix = "Add the file, or correct its name."
    if item.role == "target":
        message, fix = f"No rule makes the target {item.path}.", "Add a rule for it, or correct its name."
    else:
        message = f"The {_NOUNS[item.role]} {item.path} does not exist."
    if item.role == "input" and (restriction := facts.project.data.restriction_on(item.path)):
        message, fix = (
            f"The input {item.path} is restricted and not shipped.",
            f"Get access: {restriction.route}",
        )
    elif with_hint and item.role != "target" and (similar := _similar(facts, item.path)):
        fix = f"If {similar} is meant, correct the name. Otherwise add the file."
    return Finding(
        subject=item.path,
        at=item.at,
        confidence="high" if item.certain else "low" if item.role == "environment" else "medium",
        message=message,
        fix=fix,
        kind=item.role,
        excerpt=_written_at(facts, item.at) if with_hint else "",
        cause=f"{item.at} {folder_of(item.path)}" if item.role == "input" else None,
    )


def _written_at(facts: Facts, at: Location) -> str:
    """The command at a line of a README. Secrets are hidden only where they are whole, so none is cut."""
    texts = [step.command for step in facts.plan.steps if step.at == at]
    texts += [" ".join(line.command.words) for line in facts.plan.installs if line.command.at == at]
    return next((text for text in texts if len(text) <= MAX_EXCERPT and "\n" not in text), "")


def _similar(facts: Facts, path: str) -> str | None:
    """A file of the same name in another folder or letter case, or else one of nearly that name."""
    if namesakes := shipped_files(facts).by_name.get(name_of(path).lower()):
        return namesakes[0]
    suffix = f".{suffix_of(path)}"
    same_kind = [other for other in facts.own if other.lower().endswith(suffix)][:MAX_COMPARED]
    by_name = {name_of(other).removesuffix(suffix): other for other in reversed(same_kind)}
    close = get_close_matches(name_of(path).removesuffix(suffix)[:100], by_name, 1, 0.65)
    return by_name[close[0]] if close else None
