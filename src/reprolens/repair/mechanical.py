"""Makes the repairs that reading alone settles, until none is left."""

from collections import defaultdict

from reprolens.checks.blockers import RULES
from reprolens.facts.artifact import Facts
from reprolens.facts.finding import Finding
from reprolens.facts.shared import sharing
from reprolens.model.repair import RepairKind
from reprolens.repair.dependencies.requirement_lines import LineRepairs
from reprolens.repair.draft import Draft, Edit, Revision
from reprolens.repair.paths import path_edits
from reprolens.repair.statements import folder_edits, module_edits
from reprolens.repair.working_folder import chdir_edits

_MAX_ROUNDS = 30


def repair_by_reading(draft: Draft) -> tuple[Revision, Facts]:
    """One repair can bring the next to light."""
    revision = Revision()
    facts = draft.facts(revision)
    made: set[tuple[RepairKind, str, str]] = set()
    for _ in range(_MAX_ROUNDS):
        if draft.seconds_left() <= 0:
            break
        with sharing():
            edits = [e for e in _next_edits(draft, revision, facts) if not _is_repeat(e, made)]
        revised = draft.revised(revision, edits)
        if revised.files == revision.files:
            break
        made |= {(c.repair.kind, c.repair.path, c.repair.subject) for c in revised.claims}
        revision, facts = revised, draft.facts(revised)
    return revision, facts


def _is_repeat(edit: Edit, made: set[tuple[RepairKind, str, str]]) -> bool:
    """A statement that did not cure its finding is not added again."""
    repair = edit.claims[0].repair
    return "\n" in edit.text and (repair.kind, repair.path, repair.subject) in made


def _next_edits(draft: Draft, revision: Revision, facts: Facts) -> list[Edit]:
    found: dict[str, list[Finding]] = defaultdict(list)
    for rule in ("uninstallable-requirement", "missing-module", "missing-input", "missing-output-folder"):
        for item in RULES[rule].find(facts):
            if not any(waiver.covers(rule, item.subject, item.at.path) for waiver in facts.waivers):
                found[rule].append(item)
    lines = list(LineRepairs(draft, revision, facts).edits(found["uninstallable-requirement"]))
    # A corrected path, or a module within reach, can change which folders a step writes into.
    return lines + (
        list(chdir_edits(draft, revision, facts))
        or path_edits(draft, revision, facts, found["missing-input"])
        or list(module_edits(draft, revision, facts, found["missing-module"]))
        or list(folder_edits(draft, revision, facts, found["missing-output-folder"]))
    )
