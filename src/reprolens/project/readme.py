"""What the README tells a reader: how to set up, what to run, and which topics it covers."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from msgspec.structs import replace

from reprolens.ecosystems.install_commands import read_installs
from reprolens.facts.project import Block, Readme, Run, Section, Topic
from reprolens.facts.shell import UNKNOWN, Command
from reprolens.knowledge.vocabulary import words
from reprolens.languages.shell import unwrap
from reprolens.model.location import Location
from reprolens.project.commands import statements_in
from reprolens.project.mentions import mentions_in
from reprolens.project.programs import Programs
from reprolens.project.sentences import describes_results, line_at, located_sentences, states_requirements
from reprolens.project.terms import Phrase, is_placeholder
from reprolens.readers.paths import folder_of, stem_of

_IMPORT = r"""(?:\b(?:from|import|using) +|\b(?:library|require|source|include)\(["']?)([\w./]+)"""
MAX_STATEMENTS = 1500
"""Of one document."""
_GPU_HINTS = ("gpu", "tpu ", "tpus", "cud", "nvidia", "tx", "100", "rocm", "geforce", "vram", "graphics")


def read_readme(documents: dict[str, list[Section]], programs: Programs) -> Readme:
    sections = tuple(section for found in documents.values() for section in _with_statements(found, programs))
    reader = _Reader(programs)
    for section in sections:
        reader.read(section)
    blocks = (block for section in sections for block in section.blocks)
    return Readme(
        paths=tuple(documents),
        sections=sections,
        commands=tuple(reader.commands),
        setup=tuple(reader.setup),
        runs=tuple(reader.runs),
        snippets=tuple(reader.snippets),
        covers=reader.covers,
        gpu=next((block.at for block in blocks if _speaks_of_gpu(block.text)), None),
    )


def _with_statements(sections: list[Section], programs: Programs) -> Iterator[Section]:
    spare = MAX_STATEMENTS
    for section in sections:
        blocks = []
        for block in section.blocks:
            statements = tuple(islice(statements_in(block, programs.is_own), spare))
            spare -= len(statements)
            blocks.append(replace(block, statements=statements) if statements else block)
        yield replace(section, blocks=tuple(blocks))


def _speaks_of_gpu(text: str) -> bool:
    lower = text.lower()
    return any(map(lower.__contains__, _GPU_HINTS)) and Phrase(text).has("gpu")


def is_filled(block: Block) -> bool:
    return bool(block.links) or not is_placeholder(block.text)


class _Reader:
    def __init__(self, programs: Programs) -> None:
        self.programs = programs
        self.commands: list[Command] = []
        self.setup: list[Command] = []
        self.runs: list[Run] = []
        self.snippets: list[Location] = []
        self.covers: dict[Topic, Location] = {}

    def read(self, section: Section) -> None:
        before = len(self.setup), len(self.runs), len(self.snippets)
        for block in section.blocks:
            self._read_block(block, section)
        if "aside" in section.topics or not any(map(is_filled, section.blocks)):
            return
        installs = len(self.setup) > before[0]
        runs = any(run.command for run in self.runs[before[1] :]) or len(self.snippets) > before[2]
        topics = set(section.topics)
        if installs and Phrase(section.heading).has("weak_usage"):
            topics.discard("usage")
        by_body: dict[Topic, bool] = {
            "install": installs,
            "usage": runs or len(self.runs) > before[1],
            "requirements": "requirements" not in self.covers and states_requirements(section),
            "results": "results" not in self.covers and describes_results(section) is not None,
        }
        for topic in sorted(topics.union(topic for topic, is_done in by_body.items() if is_done)):
            self.covers.setdefault(topic, section.at if section.heading else section.blocks[0].at)

    def _read_block(self, block: Block, section: Section) -> None:
        count = len(self.runs)
        commands = [command for statement in block.statements for command in statement.commands]
        self.commands += commands
        for command in commands:
            if is_setup := self.programs.is_setup(command):
                self.setup.append(command)
            if "aside" not in section.topics and self._runs(command, section, is_setup):
                text = " ".join(command.words).replace(UNKNOWN, "…")
                self.runs.append(Run(text, command.at, self.programs.target_of(command), command))
        if "aside" in section.topics or len(self.runs) > count:
            return
        if block.kind != "code":
            self.runs += self._said_to_run(block, section)
        elif self._is_snippet(block, section, bool(commands)):
            self.snippets.append(block.at)

    def _runs(self, command: Command, section: Section, is_setup: bool) -> bool:
        command = unwrap(command)
        is_usage = "usage" in section.topics
        if command.program in ("docker", "podman", "singularity", "apptainer", "docker-compose"):
            return self._container_runs(command, section)
        if command.words[-1] in ("-h", "--help", "--version") and not is_usage:
            return False
        if self.programs.is_analysis(command):
            return not is_setup or is_usage or "install" not in section.topics
        opens = command.words[:2] in (("jupyter", "notebook"), ("jupyter", "lab"), ("ipython", "notebook"))
        is_bare = {"build", "clean", "list", "stop", "password"}.isdisjoint(command.words[2:3])
        return (
            is_bare
            and (opens or command.program in ("jupyter-notebook", "jupyter-lab"))
            and self._has_notebooks
        )

    def _container_runs(self, command: Command, section: Section) -> bool:
        """Opening a shell in a container, or starting another's service, does not run the project."""
        if {"run", "up"}.isdisjoint(command.words[1:3]):
            return False
        if target := self.programs.target_of(command):
            return not self.programs.is_upkeep(target)
        if command.words[-1].rpartition("/")[2] in words("shell", "shells"):
            return False
        image = "".join(install.image or "" for install in read_installs([command])).lower()
        is_own = "/" not in image or any(name in image for name in self.programs.names)
        is_service = "-d" in command.words and not is_own
        return not is_service and ("usage" in section.topics or (is_own and "install" not in section.topics))

    @cached_property
    def _has_notebooks(self) -> bool:
        return bool(self.programs.layout.files.with_suffix(".ipynb"))

    def _said_to_run(self, block: Block, section: Section) -> Iterator[Run]:
        """'Open fit.ipynb', 'run the notebooks in order', or the name of a script in a section on usage."""
        layout, is_usage = self.programs.layout, Phrase(section.heading).has("run_headings")
        for mention in mentions_in(block, layout, is_listed=False, is_usage=is_usage):
            path = layout.find(mention.name, folder_of(block.at.path))
            if path and (is_usage or mention.force == "told") and not self.programs.is_upkeep(path):
                yield Run(" ".join(mention.sentence.split()), line_at(block, mention.offset), path)
        if self.programs.scripts and ("order" in block.text or "sequen" in block.text):
            for sentence, at in located_sentences(block):
                phrase = Phrase(sentence)
                is_told = is_usage or phrase.has("run_verbs")
                if is_told and phrase.has("in_order") and phrase.has("programs_in_prose"):
                    yield Run(" ".join(sentence.split()), at)

    def _is_snippet(self, block: Block, section: Section, has_commands: bool) -> bool:
        if block.language in words("documents", "inert_languages"):
            return False
        programs = self.programs
        for name in re.findall(_IMPORT, block.text):
            top = name.partition(".")[0]
            is_own = top.lower().replace("_", "-") in programs.names or top in programs.modules
            if (is_own and "\n" in block.text) or programs.layout.find(name) in programs.scripts:
                return "install" not in section.topics or "usage" in section.topics
        if (
            has_commands
            or "(" not in block.text
            or not (calls := re.findall(r"\b([A-Za-z_]\w*+)\(", block.text))
        ):
            return False
        is_code = block.language in words("documents", "code_languages") or "=" in block.text
        return ("usage" in section.topics and (is_code or block.text.endswith((")", ");")))) or not (
            self._functions.isdisjoint(calls)
        )

    @cached_property
    def _functions(self) -> set[str]:
        """MATLAB and R keep a function in a file of its name."""
        scripts = self.programs.scripts.values()
        return {stem_of(script.path) for script in scripts if script.language in ("matlab", "r")} - {"plot"}
