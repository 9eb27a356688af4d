"""Compares a run with what the artifact ships and its paper claims."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

import msgspec

from reprolens.comparison.recording import Recording
from reprolens.errors import ReprolensError
from reprolens.facts.artifact import Facts
from reprolens.model.inventory import Inventory
from reprolens.model.report import Report
from reprolens.model.results import Results, Rung
from reprolens.project.exhibits.labels import as_label


def results_of(
    facts: Facts,
    report: Report,
    recordings: Sequence[Recording],
    *,
    rung: Rung = "as_declared",
    paper: str | os.PathLike[str] | None = None,
    only: Sequence[str] = (),
    seconds: float = 600,
) -> Results:
    """`recordings` has the first run and then its reruns. `seconds` is the time that comparing may take."""
    return Results(verdict="not_checked", summary="nothing was compared", rung=rung)


def steps_for(only: Sequence[str], inventory: Inventory) -> tuple[str, ...]:
    """Paths as they are, and for a label such as 'Figure 3' the steps that it needs, in the plan's order."""
    exhibits = {exhibit.label: exhibit for exhibit in inventory.exhibits}
    paths = [name for name in only if not as_label(name)]
    needed: set[str] = set()
    for label in filter(None, map(as_label, only)):
        if label not in exhibits or not exhibits[label].steps:
            traced = ", ".join(name for name, exhibit in exhibits.items() if exhibit.steps)
            others = f"These can be run: {traced}." if traced else "Name its script instead."
            raise ReprolensError(f"No step was found that makes {label}. {others}")
        needed.update(exhibits[label].steps)
    for step in reversed(inventory.steps):
        if step.path in needed:
            needed.update(step.after)
    planned = [step.path for step in inventory.steps if step.path in needed]
    return tuple(dict.fromkeys([*planned, *sorted(needed.difference(planned)), *paths]))


def prepare_outputs(folder: Path, source: str | os.PathLike[str]) -> None:
    """Refuse, before the work, a folder in which keeping the outputs could fail or overwrite something."""
    if os.path.isdir(source) and folder.resolve().is_relative_to(Path(source).resolve()):
        raise ReprolensError(
            f"{folder} lies inside the artifact, which is never changed. Name another folder."
        )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise ReprolensError(f"{folder} is not empty. Name a new folder for the outputs.")
    except OSError as error:
        raise ReprolensError(f"Cannot make the folder {folder}: {error.strerror}") from error
    if not os.access(folder, os.W_OK | os.X_OK):
        raise ReprolensError(f"Cannot write to the folder {folder}.")


def keep_outputs(recordings: Sequence[Recording], folder: Path) -> None:
    """Copy what each run wrote and printed. Copies are plain files, whatever mode the run gave them."""
    try:
        for number, recording in enumerate(recordings, 1):
            kept = folder / f"run-{number}"
            for parent, _, names in recording.folder.walk():
                (target := kept / parent.relative_to(recording.folder)).mkdir(parents=True, exist_ok=True)
                for name in names:
                    shutil.copyfile(parent / name, target / name, follow_symlinks=False)
            record = {"steps": recording.steps, "first_read": recording.first_read}
            (kept / "steps.json").write_bytes(msgspec.json.encode(record))
    except OSError as error:
        raise ReprolensError(f"Cannot keep the outputs in {folder}: {error.strerror}") from error
