"""Shell scripts and shell cells."""

import re
from collections.abc import Sequence

from reprolens.facts.code import ROOT, Mention, Script
from reprolens.languages.shell import literals_of
from reprolens.languages.shell.parsing import Walk
from reprolens.languages.walk.findings import Findings
from reprolens.languages.walk.tree import Cell
from reprolens.model.location import Location

_DIRECTIVE = re.compile(r"\n(#(?:!|(?:SBATCH|PBS|BSUB|\$) +-).*)")
_GPU = re.compile(r"gres[= ]gpu|--gpus|n?gpus?=[1-9]|-gpu\b")


def read_shell(path: str, cells: Sequence[Cell]) -> Script:
    found, walk = Findings(), Walk({"0": ROOT + path})
    directives = 0
    for text, start in cells:
        walk.read(text, start)
        line, counted = start.line or 1, 0
        for match in _DIRECTIVE.finditer(f"\n{text}"):
            line, counted = line + text.count("\n", counted, match.start()), match.start()
            directives += 1
            directive, at = match[1].rstrip(), Location(path, start.cell, line)
            # A scheduler obeys these lines, so they are live code.
            found.literals.add(directive, at)
            if not found.gpu and _GPU.search(directive):
                found.gpu = Mention(directive, at)
    found.options = walk.takes_arguments
    found.comment_lines = max(len(walk.comments) - directives, 0)
    for name, value, at in walk.assignments:
        found.literals.add(value, at, name)
        if name == "CUDA_VISIBLE_DEVICES" and value not in ("", "-1"):
            found.gpu = found.gpu or Mention(name, at)
    seen: set[str] = set()
    for command in walk.commands:
        literals_of(command, found.literals, seen)
    found.add_commands(walk.commands)
    found.runs_at_top_level = walk.runs_at_top_level
    return found.script(path, "shell", cells)
