"""Reads one document from top to bottom, as a reader at a terminal would."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from reprolens.ecosystems.install_commands import read_installs
from reprolens.facts.plan import InstallLine, PlanStep
from reprolens.facts.project import Block, Section, Statement
from reprolens.knowledge.vocabulary import words
from reprolens.languages.shell import parse_commands
from reprolens.model.location import Location
from reprolens.project.layout import MAX_NAMESAKES, joined
from reprolens.project.markup.outline import LABEL
from reprolens.project.mentions import ScriptMention, introduces_list, mentions_in, pieces_of
from reprolens.project.plan.evident import Evident
from reprolens.project.plan.families import SCRIPT_WORD, family_of
from reprolens.project.plan.graph import is_code, is_notebook
from reprolens.project.plan.placeholders import is_example_name, stands_for_value
from reprolens.project.plan.script_steps import script_step
from reprolens.project.plan.terminal import Terminal
from reprolens.project.plan.typed_steps import StatementReader
from reprolens.project.readme import MAX_STATEMENTS
from reprolens.project.sentences import line_at
from reprolens.project.terms import Phrase, sentences
from reprolens.readers.paths import folder_of, name_of

MAX_INSTRUCTIONS = MAX_STATEMENTS
"""Commands and names of scripts that are read in one document."""
Source = Literal["typed", "told", "described", "collective"]
"""'collective' is one of the files meant by 'run the notebooks'."""
TOLD = "The README says to run it."
_REASONS = {
    "told": TOLD,
    "described": "The README names it as a source of results.",
    "collective": "The README says to run the files of its kind.",
}
_IN_R = {
    r"\btar_make\(": "Rscript -e 'targets::tar_make()'",
    r"""\bsystem\(["']make["']\)""": "make",
}
_RUN_THEM = re.compile(
    r"(?i)(?<!used to )\b(?:run|execute|knit)(?: [\w-]+){0,4} (?:notebooks|scripts|do.files)\b"
    r"|\b(?:notebooks|scripts|do.files)\b[^.]{0,60} be (?:run|executed)\b"
)
_MOVE = re.compile(
    r"(?i)\b(?:cd|go|navigate|change|switch|move)(?: directory)? (?:in)?to(?: the)?(?: folder| directory)?"
    r" \W?([\w./-]*\w)"
    r"|\b(?:from|in|inside|within)(?: the)? \W?([\w./-]*\w)(?:/\W?|\W? (?:sub)?(?:folder|directory))"
)


class Candidate(Struct):
    step: PlanStep
    source: Source
    is_spare: bool
    """It is optional, or another way to do what an earlier step does."""
    section: Location


class DocumentReader:
    def __init__(self, sections: list[Section], evident: Evident) -> None:
        self.evident, workflows = evident, evident.workflows
        self.graph, self.programs, self.layout = workflows.graph, workflows.programs, workflows.layout
        self.path = sections[0].at.path
        start = folder_of(self.path)
        # A guide in docs/ gives its commands for the top folder.
        start = self.layout.home if name_of(start).lower() in ("doc", "docs", ".github") else start
        self.terminal = Terminal(self.programs, start, sections)
        self.statements = StatementReader(self.terminal, workflows)
        self.candidates: list[Candidate] = []
        self.installs: list[InstallLine] = []
        self.named: list[str] = []
        """The artifact's scripts that it names, in order."""
        self.shares_session = False
        self.spare = MAX_INSTRUCTIONS
        self._section = sections[0].at
        self._analyses = 0
        self._collected: set[str] = set()
        self._at_choice: dict[object, tuple[int, int]] = {}
        """How many steps and install lines there were where each choice, and each kind of choice, began."""
        self._is_spare_section = self._is_other_install = False
        self._read(sections)
        if sum(len(block.statements) for section in sections for block in section.blocks) >= MAX_STATEMENTS:
            self.spare = 0

    def _read(self, sections: list[Section]) -> None:
        above: list[tuple[int, Phrase]] = []
        for section in sections:
            above = [item for item in above if item[0] < section.level]
            # The title names the project, whatever its words.
            if section.heading and (section is not sections[0] or section.level > 1):
                above.append((section.level, Phrase(section.heading)))
            headings = [heading for _, heading in above]
            is_other = any(heading.has("other_headings", "plan") for heading in headings[-2:])
            if not is_other and not Phrase(section.heading).has("credit_headings", "plan"):
                self._section = section.at
                self._weigh_headings(headings)
                if section.level < LABEL and self.terminal.folder not in self.terminal.made:
                    self.terminal.new_section()
                self._read_section(section)

    def _weigh_headings(self, headings: list[Phrase]) -> None:
        """Of 'Option 1' and 'Option 2', or 'With pip' and 'With conda', the first with any counts."""
        self._is_spare_section = any(heading.has("spare_headings", "plan") for heading in headings)
        self._is_other_install = self._is_spare_section and bool(self.installs)
        for heading in headings:
            is_option = heading.tokens[:1] == ["option"]
            if is_option or heading.has("tool_headings", "plan"):
                so_far = (self._analyses, len(self.installs))
                analyses, installs = self._at_choice.setdefault(" ".join(heading.tokens), so_far)
                at_first = self._at_choice.setdefault(is_option, so_far)
                self._is_spare_section |= analyses > at_first[0]
                self._is_other_install |= installs > at_first[1]

    def _read_section(self, section: Section) -> None:
        is_usage = Phrase(section.heading).has("run_headings")
        lead, is_listed, is_map = "", False, False
        for block in section.blocks:
            if self.spare <= 0:
                return
            is_listed &= block.kind != "prose" or len(block.text) < 100
            mentions = mentions_in(block, self.layout, is_listed=is_listed, is_usage=is_usage or is_map)
            statements = [item for item in block.statements if not _only_names_file(item, block, lead)]
            typed = [(item.offset, item.offset + len(item.text) + 5) for item in statements if item.commands]
            found: list[Statement | ScriptMention] = [*statements, *_in_r_session(block)]
            if len(typed) < 50:
                found += [m for m in mentions if not any(start <= m.offset < end for start, end in typed)]
            end = 0
            for item in sorted(found, key=lambda item: item.offset):
                if self.spare <= 0:
                    return
                before = _lead_of(block, item, end, lead)
                if isinstance(item, Statement):
                    for statement in self._with_family(item, before):
                        self.spare -= 1
                        self._read_statement(statement, before, section)
                    end = item.offset + len(item.text)
                else:
                    for name in family_of(item.name, before, self.layout):
                        self.spare -= 1
                        self._read_mention(item._replace(name=name), before, block, section)
                    end = item.offset + len(item.name)
            if block.kind != "code":
                self._read_prose(block, section, has_instructions=bool(found))
                lead = sentences(block.text[-600:])[-1][1]
                is_listed |= introduces_list(lead)
                # The rows under a header such as 'Figure | Script' name the sources of results.
                is_header = not found and len(block.text) < 60 and Phrase(block.text).has("exhibits", "plan")
                is_map = block.kind == "item" and (is_map or is_header)
            else:
                lead = ""

    def _with_family(self, statement: Statement, before: str) -> Iterator[Statement]:
        script = SCRIPT_WORD.search(statement.text)
        if script is None or len(statement.commands) != 1 or statement.text.startswith("for "):
            yield statement
            return
        for name in family_of(script[0], before, self.layout):
            text = statement.text.replace(script[0], name, 1)
            commands = statement.commands if name == script[0] else parse_commands(text, statement.at)
            yield replace(statement, text=text, commands=commands)

    def _read_prose(self, block: Block, section: Section, *, has_instructions: bool) -> None:
        self.shares_session |= "R" in block.text and Phrase(block.text).has("one_session", "plan")
        if has_instructions or not re.search(r"(?i)notebooks?\b|scripts\b|do.files\b", block.text):
            return
        for offset, sentence in pieces_of(block):
            phrase = Phrase(sentence)
            if _RUN_THEM.search(sentence) and "install" not in section.topics:
                is_spare = phrase.has("alternative", "plan") or phrase.has("forbidding", "plan")
                if not is_spare:
                    self._add_collection(sentence, self.terminal.start, line_at(block, offset))

    def _read_statement(self, statement: Statement, before: str, section: Section) -> None:
        commands, terminal = statement.commands, self.terminal
        self._follow_directions(before)
        if "=" in statement.text and terminal.assign(statement.text):
            return
        if len(commands) == 1 and commands[0].program in ("cd", "pushd", "popd"):
            given = parse_commands(statement.text, statement.at, terminal.variables(terminal.folder or ""))
            terminal.change_folder(" ".join(given[0].words[1:]) or "-" if given else "-")
            return
        phrase = Phrase(before)
        if Phrase(" ".join(phrase.tokens[-6:])).has("forbidding", "plan"):
            return
        if installs := [command for command in commands if read_installs([command])]:
            is_other = self._is_other_install or (_offers_other_way(before) and bool(self.installs))
            if terminal.folder is not None:
                self.installs += [InstallLine(command, terminal.folder, is_other) for command in installs]
            if installs[0].program not in words("plan", "containers"):
                return
        is_setup = (
            not section.topics.isdisjoint(("install", "requirements")) and "usage" not in section.topics
        )
        if step := self.statements.read(statement, f"{section.heading} {before}", is_setup=is_setup):
            self._add(step, "typed", before)
        elif commands and commands[0].words[:2] in (("jupyter", "notebook"), ("jupyter", "lab")):
            self._add_collection("notebooks", terminal.folder or "", statement.at)

    def _follow_directions(self, before: str) -> None:
        """'Go to the code folder and run:'"""
        for move in _MOVE.finditer(before):
            folder = joined(self.terminal.start, move[1] or move[2])
            is_where_to_run = move[1] or re.search(
                r"(?i)\b(?:run|execute|type)\b[^.]{0,40}$", before[: move.start()]
            )
            if is_where_to_run and folder and self.layout.has_folder(folder) and self.layout.inside(folder):
                self.terminal.suggest(folder)

    def _read_mention(self, mention: ScriptMention, before: str, block: Block, section: Section) -> None:
        name, at = mention.name.replace("\\", "/"), line_at(block, mention.offset)
        namesakes = self.layout.files.named(name_of(name).lower())[:MAX_NAMESAKES]
        exact = [path for path in namesakes if path == joined(folder_of(self.path), name) and "/" in name]
        fitting = [path for path in namesakes if f"/{path}".endswith(f"/{name.lstrip('./')}")]
        if namesakes:
            context = block.text[max(0, mention.offset - 200) : mention.offset + 300] + " " + section.heading
            path = self.terminal.likeliest(exact or fitting or namesakes, context)
            self.named.append(path)
            is_runnable = self.graph.is_program(path) or (
                mention.is_object and path not in self.graph.imported
            )
            if mention.force != "named" and is_runnable and not self.graph.is_upkeep(path):
                # Named with its folder, it is more likely run from where the document stands.
                is_from_here = "/" in name and path == joined(self.terminal.folder or "", name)
                self._add_script(
                    path, mention.force, at, before, self.terminal.folder if is_from_here else None
                )
        elif mention.is_object and mention.force == "told" and self._is_meant_as_own(name, section):
            self._add_script(joined(self.terminal.start, name), "told", at, before)

    def _is_meant_as_own(self, name: str, section: Section) -> bool:
        """Of a script that the artifact lacks."""
        terminal, path = self.terminal, joined(self.terminal.start, name)
        if stands_for_value(name) or is_example_name(name) or self.graph.is_upkeep(path):
            return False
        if "install" in section.topics or terminal.folder is None or terminal.may_hold_more:
            return False
        return not (terminal.is_brought(name) or self.layout.may_have(path) or self.layout.has_namesake(name))

    def _add_collection(self, sentence: str, folder: str, at: Location) -> None:
        self.spare -= 10
        for path in self.evident.meant_by(sentence, folder) if self.spare > 0 else ():
            if path not in self._collected:
                self._collected.add(path)
                self._add_script(path, "collective", at, "")

    def _add_script(
        self, path: str, source: Source, at: Location, before: str, folder: str | None = None
    ) -> None:
        step = script_step(path, self.programs, _REASONS[source], at, folder)
        variables = {} if is_notebook(path) else self.terminal.variables(step.folder)
        self._add(replace(step, variables=variables), source, before)

    def _add(self, step: PlanStep, source: Source, before: str) -> None:
        earlier = [item for item in self.candidates[-20:] if item.source in ("typed", "told")]
        has_other = any(
            item.section == self._section
            and item.step.does_analysis == step.does_analysis
            and not item.step.lacks
            for item in earlier
        )
        is_optional = Phrase(before).has("optional", "plan")
        is_spare = self._is_spare_section or is_optional or (has_other and _offers_other_way(before))
        self._analyses += step.does_analysis
        self.candidates.append(Candidate(step, source, is_spare, self._section))


def _only_names_file(statement: Statement, block: Block, lead: str) -> bool:
    """A listing describes a file in much the form of a command: `fit.py data/model`, `./results`."""
    first, *rest = statement.commands[0].words if statement.commands else ("",)
    if statement.prompted or any(word[:1] == "-" and word.strip("-") for word in rest):
        return False
    is_file = is_code(first) or (first.startswith("./") and not rest)
    if (
        is_notebook(first)
        or not is_file
        or block.kind == "code"
        or (block.text == first and is_code(first) and not block.links)
    ):
        return is_notebook(first)
    return not Phrase(_lead_of(block, statement, 0, lead)).has("run_verbs", "plan")


def _offers_other_way(before: str) -> bool:
    phrase = Phrase(before)
    is_or = "or" in (*phrase.tokens[:1], *phrase.tokens[-1:]) or re.search(
        r"\bor (?:simply |just )?run\b", before
    )
    return bool(is_or) or phrase.has("alternative", "plan")


def _lead_of(block: Block, item: Statement | ScriptMention, end: int, lead: str) -> str:
    """What leads to an instruction: its comment, its own sentence, or the sentence before its block."""
    comment = item.comment if isinstance(item, Statement) else ""
    if block.kind == "code":
        between = block.text[end : item.offset].strip("#/ \n") if end and item.offset - end < 10 else ""
        return f"{between} {comment} {lead}"
    own = sentences(block.text[max(0, item.offset - 600) : item.offset] + "X")[-1][1][:-1]
    if end and item.offset - end < len(own):  # Another instruction stands in the same sentence.
        return block.text[end : item.offset] if re.search(r"\bor\b", block.text[end : item.offset]) else own
    return own if own.strip("$> ") or item.offset > 5 else lead


def _in_r_session(block: Block) -> Iterator[Statement]:
    for call, text in _IN_R.items():
        if "make" in block.text and not block.statements and (match := re.search(call, block.text)):
            at = line_at(block, match.start())
            yield Statement(text, at, parse_commands(text, at), match.start())
