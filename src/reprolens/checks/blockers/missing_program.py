import re
from collections.abc import Iterator

from reprolens.checks.blockers.analysis.files import shipped_files
from reprolens.checks.blockers.rule import rule
from reprolens.facts.artifact import Facts
from reprolens.facts.code import Script
from reprolens.facts.finding import Finding
from reprolens.facts.shell import Command
from reprolens.knowledge.vocabulary import table, words
from reprolens.model.blockers import Confidence
from reprolens.model.location import Location
from reprolens.project.terms import Phrase

_CHECKED_CELLS = ("%%bash", "%%sh", "%%script")
_USES_LATEX = r"""[^#]*\busetex["']?\]?\s*[=:]\s*True"""


@rule("missing-program", "code_error")
def missing_program(facts: Facts) -> Iterator[Finding]:
    """A notebook or a step of the plan calls a program that the artifact neither ships nor declares.

    A `%%bash` cell that ends in an error stops the notebook. A `!command` does not, but what it should have
    made is then absent. Matplotlib's `usetex` calls LaTeX. Where a conda environment or a container may bring
    the program under another name, nothing is reported. Nor is a step's program that the README names.

    Before:

    ```python
    !samtools index reads.bam
    ```

    After, in `environment.yml`:

    ```yaml
    dependencies:
      - bioconda::samtools=1.19
    ```
    """
    environment = facts.environment
    if environment.containers or any(
        "conda" in item.format or "pixi" in item.format for item in environment.manifests
    ):
        return
    for script in facts.scripts:
        if script.notebook and script.language == "python" and not _installs_programs(script):
            yield from _latex(facts, script)
            for command in script.commands:
                if _is_absent(facts, script, command):
                    stops = script.text.get(command.at.cell, "").lstrip().startswith(_CHECKED_CELLS)
                    yield _undeclared(command, "medium" if stops else "low")
    yield from _on_plan(facts)


def _undeclared(command: Command, confidence: Confidence) -> Finding:
    return Finding(
        subject=command.program,
        at=command.at,
        confidence=confidence,
        message=f"The program {command.program} is called, but nothing declares it.",
        fix="Declare it in an environment.yml or a container recipe.",
    )


def _on_plan(facts: Facts) -> Iterator[Finding]:
    """In shell scripts. Interpreters, build tools and what `inventory.needs` lists are taken to be there."""
    commands = [event for trace in facts.traces for event in trace.events if isinstance(event, Command)]
    if not commands or any(command.program in ("module", "source", ".", "conda") for command in commands):
        return
    readmes = (facts.project.readme, *facts.project.subfolder_readmes)
    known = {word for readme in readmes for block in readme.blocks for word in Phrase(block.text).tokens}
    known |= {
        *words("documents", "programs"),
        *words("documents", "housekeeping"),
        *words("plan", "compilers"),
    }
    known |= {*table("plan")["licensed_programs"], *words("plan", "not_programs")}
    # A declared package may bring a program under another name.
    has_packages = any(manifest.requirements for manifest in facts.environment.manifests)
    first = {
        command.words[0]: command for command in reversed(commands) if command.certain and not command.guarded
    }
    for name, command in first.items():
        script = facts.script_at.get(command.at.path)
        is_known = name.lower() in known or known.issuperset(Phrase(name).tokens[:1])
        is_candidate = (
            script and script.language == "shell" and not is_known and not _installs_programs(script)
        )
        if script and is_candidate and _is_absent(facts, script, command):
            yield _undeclared(command, "low" if has_packages else "medium")


def _latex(facts: Facts, script: Script) -> Iterator[Finding]:
    for cell, text in script.text.items():
        for number, line in enumerate(text.split("\n") if "usetex" in text else (), 1):
            if re.match(_USES_LATEX, line) and "apt.txt" not in shipped_files(facts).by_name:
                yield Finding(
                    subject="latex",
                    at=Location(script.path, cell, number),
                    confidence="low" if line[0].isspace() else "medium",
                    message="With usetex, Matplotlib calls LaTeX to draw text, but nothing declares it.",
                    fix="Leave usetex off and use Matplotlib's mathtext, or declare LaTeX in a container.",
                )


def _installs_programs(script: Script) -> bool:
    installers = words("blockers", "program_installers")
    return any(command.program in installers for command in script.commands)


def _is_absent(facts: Facts, script: Script, command: Command) -> bool:
    name = command.words[0]
    if not name.replace("-", "").replace("_", "").isalnum() or name.rstrip("0123456789") in words(
        "blockers", "usual_programs"
    ):
        return False
    own = (
        item.partition("=")[0].strip()
        for manifest in facts.environment.manifests
        for item in manifest.console_scripts
    )
    is_provided = (
        name.lower() in shipped_files(facts).by_name or name in own or facts.imports.declarations(name)
    )
    return not is_provided and f"{name}()" not in script.text.get(command.at.cell, "")
