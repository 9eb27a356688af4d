"""The commands that start the whole analysis."""

from collections.abc import Iterator

from reprolens.facts.artifact import Facts
from reprolens.facts.shell import UNKNOWN
from reprolens.knowledge.vocabulary import table
from reprolens.model.inventory import Step

_INTERPRETERS = {"python": "python", "r": "Rscript", "julia": "julia", "shell": "bash"}


def entry_points(facts: Facts) -> list[Step]:
    """Best first, and one for each file."""
    found: dict[str, Step] = {}
    for step in (*_workflows(facts), *_tasks(facts), *_named_scripts(facts), *_documented(facts)):
        found.setdefault(step.path, step)
    return list(found.values())


def _workflows(facts: Facts) -> Iterator[Step]:
    for workflow in facts.project.workflows:
        path, command = workflow.at.path, table("blockers")["workflow_commands"].get(workflow.engine)
        if workflow.default and command:
            words = tuple(word.replace("{}", path) for word in command)
            yield Step(path, "entry_point", workflow.engine, "It is the default workflow.", words)


def _tasks(facts: Facts) -> Iterator[Step]:
    names = [*table("blockers")["entry_names"].split(), "all"]
    tasks = [task for task in facts.project.tasks if task.analysis and "/" not in task.at.path]
    for task in sorted(tasks, key=lambda task: (task.name not in names, not task.default)):
        if task.name in names or task.default:
            command = (task.runner, *(["run"] if task.runner == "pixi" else []), task.name)
            yield Step(
                task.at.path,
                "entry_point",
                task.runner,
                f"Its target {task.name} runs the analysis.",
                command,
            )


def _named_scripts(facts: Facts) -> Iterator[Step]:
    top_level = [script for script in facts.scripts if "/" not in script.path and not script.notebook]
    documented = {step.path: step for step in _documented(facts)}
    for name in table("blockers")["entry_names"].split():
        for script in top_level:
            stem, _, suffix = script.path.lower().partition(".")
            if (
                stem == name
                and script.runs_at_top_level
                and script.language in _INTERPRETERS
                and "md" not in suffix
            ):
                command = (_INTERPRETERS[script.language], script.path)
                step = Step(
                    script.path, "entry_point", script.language, "It is the top-level run script.", command
                )
                yield documented.get(script.path, step)


def _documented(facts: Facts) -> Iterator[Step]:
    """The README's first command that runs a script, where it can be typed as it stands."""
    scripts = facts.script_at
    for run in facts.project.readme.runs:
        script = scripts.get(run.target or "")
        if script and run.command and not script.notebook and not script.has_tests:
            words = run.command.words
            is_from_root = any(word.removeprefix("./") == script.path for word in words)
            is_help = not {"-h", "--help", "--version"}.isdisjoint(words)
            if (
                is_from_root
                and not is_help
                and not run.command.reads
                and not any(map(_is_placeholder, words))
            ):
                if words[0].removeprefix("./") == script.path and script.language in _INTERPRETERS:
                    words = (_INTERPRETERS[script.language], *words)
                yield Step(
                    script.path, "entry_point", script.language, "The README says to run it first.", words
                )
                return


def _is_placeholder(word: str) -> bool:
    marks = (UNKNOWN, "<", "[", "{", "...", "path/to", "path_to", "your")
    return any(mark in word.lower() for mark in marks) or (
        word.isupper() and len(word) > 3 and word[0] != "-"
    )
