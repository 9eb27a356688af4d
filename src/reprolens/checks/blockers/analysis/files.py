"""What the plan, and each script outside it, finds on the disk and leaves there."""

from reprolens.checks.blockers.analysis.disk import Made, Shipped, is_outside, is_telling
from reprolens.checks.blockers.analysis.player import Disk, Player
from reprolens.checks.blockers.analysis.player import Run as Run
from reprolens.checks.blockers.analysis.player import Visit as Visit
from reprolens.facts.artifact import Facts
from reprolens.facts.code import Access, Script
from reprolens.facts.shared import shared
from reprolens.model.location import Location
from reprolens.readers.paths import folder_of


@shared
def shipped_files(facts: Facts) -> Shipped:
    return Shipped(facts.listing)


@shared
def plan_runs(facts: Facts) -> list[Run]:
    """Each step with its own arguments. Only a documented order lets a step rely on the ones before."""
    runs, disk = [], Disk()
    for trace in facts.traces:
        step = facts.plan.steps[trace.step]
        script = facts.script_at.get(step.path) or Script(path=step.path, language="shell")
        runs.append(Run(script, trace.folder, trace.step))
        player = Player(runs[-1], shipped_files(facts), facts.script_at, disk if step.at else None)
        for path in step.makes:
            for each in (disk, player.disk):
                each.perhaps.add(path, declared := Access("write", path, step.at or Location(step.path)))
                each.perhaps.add_folder(folder_of(path), declared)
        player.play((event for event in trace.events if isinstance(event, Access)), trace.folder)
        if step.kind in ("build", "command") or step.absent or step.path in facts.other_code:
            disk.doubt(2)
    return runs


@shared
def file_runs(facts: Facts) -> dict[str, Run]:
    """Each script alone. A notebook starts in its folder; a script there or above, where it fares best."""
    shipped = shipped_files(facts)
    runs = {}
    for script in facts.scripts:
        start = folder_of(script.path)
        best: Run | None = None
        while script.accesses:
            run = Run(script, start)
            Player(run, shipped, facts.script_at).play(script.accesses, start)
            if best is None or _badness(run, shipped) < _badness(best, shipped):
                best = runs[script.path] = run
            if not start or script.notebook or not best.failures:
                break
            start = folder_of(start)
    return runs


def _badness(run: Run, shipped: Shipped) -> tuple[int, int, int]:
    """Failures, those outside the artifact, and then how much of their paths is missing."""
    paths = [visit.path for visit in run.failures]
    missing = sum(path.count("/") - shipped.first_absent(path).count("/") for path in paths)
    return len(paths), sum(map(is_outside, paths)), missing


@shared
def judged_runs(facts: Facts) -> list[Run]:
    """The steps of the plan, and then each script that the plan does not enter."""
    entered = {path for trace in facts.traces for path in trace.files}
    return [*plan_runs(facts), *(run for path, run in file_runs(facts).items() if path not in entered)]


@shared
def failed_visits(facts: Facts) -> list[tuple[Run, Visit]]:
    """What fails in those runs. A script that nobody is told to run is excused by another that calls it."""
    runs = judged_runs(facts)
    named = {call.script for call in facts.plan.calls if call.absent}  # Another rule reports these.
    excused = {key for run in runs for key in run.satisfied if key[0].path != run.script.path}
    return [
        (run, visit)
        for run in runs
        for visit in run.failures
        if visit.path not in named
        if run.script.notebook
        or (run.step is not None and facts.plan.steps[run.step].at)
        or (visit.access.at, visit.access.path) not in excused
    ]


@shared
def _products(facts: Facts) -> Made[list[tuple[str, Access]]]:
    """The files and folders that a followed write reaches, each with the scripts that make it."""
    makers: dict[tuple[str, bool], list[tuple[str, Access]]] = {}
    for run in (*plan_runs(facts), *file_runs(facts).values()):
        for path, access in run.products:
            if is_telling(path):
                is_folder = access.action in ("mkdir", "unpack")
                makers.setdefault((path, is_folder), []).append((run.script.path, access))
    made: Made[list[tuple[str, Access]]] = Made()
    for (path, is_folder), found in makers.items():
        (made.add_folder if is_folder else made.add)(path, found)
    return made


def made_elsewhere(facts: Facts, run: Run, path: str) -> tuple[str, Access] | None:
    """Another script that makes the path, or else this one."""
    makers = _products(facts).maker_of(path) or []
    return next((maker for maker in makers if maker[0] != run.script.path), makers[0] if makers else None)


def comes_before(facts: Facts, script: str, run: Run) -> bool:
    """Whether the plan has run that script by the time that it comes to this step."""
    return run.step is not None and _first_steps(facts).get(script, run.step) < run.step


@shared
def _first_steps(facts: Facts) -> dict[str, int]:
    return {path: trace.step for trace in reversed(facts.traces) for path in trace.files}
