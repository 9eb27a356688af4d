"""Compares a run with what the artifact ships and its paper claims."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from reprolens.comparison.claims.search import find_claims
from reprolens.comparison.numbers import Tolerance
from reprolens.comparison.outputs import Budget, OutputComparison
from reprolens.comparison.provenance import Provenance
from reprolens.comparison.recording import Recording
from reprolens.comparison.verdict import judge
from reprolens.errors import ReprolensError
from reprolens.facts.artifact import Facts
from reprolens.jobs.claims import stated
from reprolens.model.inventory import Inventory
from reprolens.model.report import Report
from reprolens.model.results import Claim, Output, Results, Rung
from reprolens.project.exhibits.declared import read_declared
from reprolens.project.exhibits.labels import as_label

_LEAST_SECONDS = 3
_MAX_OUTPUTS, _MAX_PICTURED = 2000, 30
_GRAVEST_FIRST = ("differs", "not_checked", "close", "same", "not_regenerated", "new")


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
    if not recordings or not recordings[0].steps:
        return Results(verdict="not_checked", summary="nothing ran", rung=rung)
    declared, unread = read_declared(facts.listing)
    budget, provenance = Budget(max(seconds, _LEAST_SECONDS)), Provenance(facts, recordings[0])
    comparison = OutputComparison(facts, recordings, provenance, declared, budget)
    outputs = comparison.outputs(report.inventory.exhibits, whole=not only)
    claims: list[Claim] = []
    if declared.claims or paper is not None:
        statements, unread_documents = stated(facts, paper, declared.paper, budget)
        tolerance = Tolerance(declared.relative_tolerance, declared.absolute_tolerance)
        claims = find_claims(statements, facts, recordings, provenance, tolerance, budget)
        unread += unread_documents
    if only:  # The steps that were left out may give the other numbers.
        labels = set(filter(None, map(as_label, only)))
        claims = [claim for claim in claims if claim.status != "not_found" or claim.exhibit in labels]
    finished = all(step.succeeded for step in recordings[0].steps) and not facts.plan.left_out
    verdict, summary = judge(outputs, claims, finished=finished, all_read=not unread)
    if declared.ignore or not declared.claims:
        summary += "; the artifact's settings leave some out"
    if only:
        summary += f"; only {', '.join(only)} ran"
    return Results(
        verdict=verdict,
        summary=summary,
        rung=rung,
        outputs=_listed(outputs),
        claims=(*claims,),
        unread=(*unread,),
    )


def _listed(outputs: list[Output]) -> tuple[Output, ...]:
    """The gravest first. The record keeps the pictures of the first ones only, to stay small."""
    outputs = sorted(outputs, key=lambda item: _GRAVEST_FIRST.index(item.status))[:_MAX_OUTPUTS]
    unpictured = {id(item) for item in [item for item in outputs if item.pictures][_MAX_PICTURED:]}
    return tuple(replace(item, pictures=None) if id(item) in unpictured else item for item in outputs)


def steps_for(only: Sequence[str], inventory: Inventory) -> tuple[str, ...]:
    """Paths as they are, and for a label such as 'Figure 3' the steps that it needs, in the plan's order."""
    exhibits = {exhibit.label: exhibit for exhibit in inventory.exhibits}
    paths = [name for name in only if not as_label(name)]
    in_plan = {step.path for step in inventory.steps}
    needed: set[str] = set()
    for label in filter(None, map(as_label, only)):
        if label not in exhibits or not exhibits[label].steps:
            traced = ", ".join(name for name, exhibit in exhibits.items() if exhibit.steps)
            others = f"These can be run: {traced}." if traced else "Name its script instead."
            raise ReprolensError(f"No step was found that makes {label}. {others}")
        # A script that a step starts may need that step's settings, so the step is run in its place.
        needed.update(in_plan.intersection(exhibits[label].steps) or exhibits[label].steps)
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
