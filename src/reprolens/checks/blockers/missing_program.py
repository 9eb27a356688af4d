import re
from collections.abc import Iterator

from reprolens.checks.blockers.analysis.files import shipped_files
from reprolens.checks.blockers.rule import rule
from reprolens.facts.artifact import Facts
from reprolens.facts.code import Script
from reprolens.facts.finding import Finding
from reprolens.facts.shell import Command
from reprolens.knowledge.vocabulary import words
from reprolens.model.location import Location

_CHECKED_CELLS = ("%%bash", "%%sh", "%%script")
_USES_LATEX = r"""[^#]*\busetex["']?\]?\s*[=:]\s*True"""


@rule("missing-program", "code_error")
def missing_program(facts: Facts) -> Iterator[Finding]:
    """A notebook calls a program that the artifact neither ships nor declares.

    A `%%bash` cell that ends in an error stops the notebook. A `!command` does not, but what it should have
    made is then absent. Matplotlib's `usetex` calls LaTeX. Where a conda environment or a container may bring
    the program under another name, nothing is reported.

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
                    yield Finding(
                        subject=command.program,
                        at=command.at,
                        confidence="medium" if stops else "low",
                        message=f"The program {command.program} is called, but nothing declares it.",
                        fix="Declare it in an environment.yml or a container recipe.",
                    )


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
