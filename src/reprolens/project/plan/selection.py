"""Which of the documents' candidates are steps: one of each set of alternatives, and no part of a master."""

from reprolens.facts.plan import PlanStep
from reprolens.project.plan.documented import Candidate
from reprolens.project.plan.graph import ScriptGraph, is_named_for_whole_run
from reprolens.readers.paths import stem_of


def select(candidates: list[Candidate], graph: ScriptGraph) -> list[Candidate]:
    usual = [item for item in candidates if not item.is_spare]
    if not any(
        item.step.does_analysis and item.source != "described" and not item.step.lacks for item in usual
    ):
        # The first of the other ways is then the only one.
        spare = [
            item for item in candidates if item.is_spare and item.step.does_analysis and not item.step.lacks
        ]
        usual = [
            item for item in candidates if not item.is_spare or (spare and item.section == spare[0].section)
        ]
    # Beside a master script, a list of the scripts that make each figure only says what it does.
    if any(item.source != "described" and _is_named_as_master(item.step) for item in usual):
        usual = [item for item in usual if item.source != "described"]
    return _without_parts(_without_repeats(usual), graph)


def _is_named_as_master(step: PlanStep) -> bool:
    is_main = stem_of(step.path).lower() in ("main", "run") and step.language in ("stata", "r", "shell")
    return (is_main or is_named_for_whole_run(step.path)) and not step.lacks


def _scripts(step: PlanStep) -> set[str]:
    return {call.script for call in step.calls if call.script}


def _without_repeats(candidates: list[Candidate]) -> list[Candidate]:
    """A command says more than a sentence on the same script, and that more than 'run the notebooks'."""
    typed = {path for item in candidates if item.source == "typed" for path in _scripts(item.step)}
    told = {item.step.path for item in candidates if item.source == "told"}
    kinds = {item.step.kind for item in candidates if item.source in ("typed", "told")}
    seen: dict[object, int] = {}
    kept = []
    for item in candidates:
        step = item.step
        if item.source != "typed" and (step.path in typed or (item.source != "told" and step.path in told)):
            continue
        if (
            item.source == "collective"
            and step.kind in kinds
            and (step.kind == "notebook" or step.path in typed)
        ):
            continue
        key = (
            step.path,
            step.folder,
            " ".join(step.command.replace("python3", "python").split()),
            *step.variables.values(),
        )
        line = step.at.line or 0 if step.at else 0
        # Within one listing, a command is repeated on purpose: train, test, tune, test.
        if key not in seen or (item.source == "typed" and step.does_analysis and 1 < line - seen[key] < 4):
            kept.append(item)
        seen[key] = line
    return kept


def _without_parts(candidates: list[Candidate], graph: ScriptGraph) -> list[Candidate]:
    """Leave out what another step starts."""
    dropped: set[int] = set()
    by_path: dict[str, list[Candidate]] = {}
    for item in candidates:
        by_path.setdefault(item.step.path, []).append(item)
    for master in [items[0] for items in by_path.values()]:
        step = master.step
        if id(master) in dropped or step.absent:
            continue
        own = set().union(*(_scripts(item.step) for item in by_path[step.path]))
        started = graph.reached_from(own, imports=False) | own
        loaded = graph.reached_from(own, imports=True)
        is_whole = is_named_for_whole_run(step.path) or len(started - {step.path}) > 1
        for path in ((started | loaded) & by_path.keys()) - {step.path}:
            for item in by_path[path]:
                if item.source == "typed" and (step.lacks or master.source == "described"):
                    is_part = is_named_for_whole_run(step.path) and not step.lacks
                elif path in started:
                    is_part = is_whole or _adds_nothing(item.step, step, graph)
                else:
                    is_main = stem_of(step.path) == "main" and item.source != "typed"
                    is_part = (
                        is_named_for_whole_run(step.path)
                        or is_main
                        or item.source in ("described", "collective")
                    )
                if is_part:
                    dropped.add(id(item))
    return [item for item in candidates if id(item) not in dropped]


def _adds_nothing(step: PlanStep, master: PlanStep, graph: ScriptGraph) -> bool:
    """Whether the master gives the script each option or subcommand that the step does."""
    script = graph.scripts.get(master.path)
    commands = [call.command for call in master.calls] + list(script.commands if script else ())
    given = {word.partition("=")[0] for command in commands for word in command.words}
    arguments = [word for call in step.calls for word in call.arguments]
    return all(
        word.partition("=")[0] in given for word in (*arguments[:1], *(a for a in arguments if a[:2] == "--"))
    )
