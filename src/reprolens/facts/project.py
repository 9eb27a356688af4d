"""Facts about an artifact's documents, workflows, data and metadata."""

from fnmatch import fnmatchcase
from typing import Literal

from msgspec import Struct

from reprolens.facts.code import Mention, Secret
from reprolens.facts.plan import Plan
from reprolens.facts.shell import Command
from reprolens.model.inventory import Need
from reprolens.model.location import Location

Topic = Literal["install", "usage", "results", "requirements", "data", "aside"]
"""An aside is about something else: citing, contributing, testing, the licence."""
MetadataKind = Literal["licence", "citation", "codemeta"]
PointerKind = Literal["archive", "database", "code_host", "other_url"]
_NOT_DATA = (".py/", ".r/", ".do/", ".sh/", ".m/", ".jl/", ".yaml/", ".yml/", ".toml/", ".ini/", ".cfg/")


class Link(Struct, frozen=True):
    """A link, a bare address or an image in a document."""

    target: str
    text: str
    at: Location
    image: bool = False
    offset: int = 0
    """Where its text starts in that of its block."""


class Statement(Struct, frozen=True):
    """What a document has the reader type: a command, a pipeline, a loop or an assignment."""

    text: str
    at: Location
    commands: tuple[Command, ...]
    offset: int = 0
    """Where it starts in the text of its block."""
    comment: str = ""
    """The comments above and beside it."""
    prompted: bool = False
    """It follows a prompt, such as '$'."""


class Block(Struct, frozen=True):
    """A paragraph, list item, table row or code block, with its markup removed."""

    kind: Literal["prose", "item", "code"]
    text: str
    at: Location
    links: tuple[Link, ...] = ()
    spans: tuple[Mention, ...] = ()
    """Its inline code."""
    language: str = ""
    statements: tuple[Statement, ...] = ()


class Section(Struct, frozen=True):
    """A heading and the blocks before the next one. Text above every heading has an empty one."""

    heading: str
    level: int
    at: Location
    blocks: tuple[Block, ...]
    topics: frozenset[Topic] = frozenset()
    """What its heading, or a heading above it, says that it is about."""

    @property
    def words(self) -> int:
        return sum(len(block.text.split()) for block in self.blocks)


class Run(Struct, frozen=True):
    """A place where a document says what to run."""

    text: str
    at: Location
    target: str | None = None
    """The artifact's script, notebook or workflow file that it starts."""
    command: Command | None = None
    """None where prose says it, as in 'open fit.ipynb'."""


class Readme(Struct, frozen=True):
    """A README. The main one comes with the install and usage documents beside it or that it links to."""

    paths: tuple[str, ...] = ()
    """The main one comes first. Empty where there is none."""
    sections: tuple[Section, ...] = ()
    commands: tuple[Command, ...] = ()
    """From code blocks, inline code and lines of text that are plainly commands, in reading order."""
    setup: tuple[Command, ...] = ()
    """Those of the commands that install or build."""
    runs: tuple[Run, ...] = ()
    """What it says to run, in reading order. Set-up and tests are not among them."""
    snippets: tuple[Location, ...] = ()
    """Code that uses the project."""
    covers: dict[Topic, Location] = {}
    """The topics that it has a non-empty section on, by heading or by what the body does."""
    gpu: Location | None = None
    """Where it speaks of a GPU."""

    @property
    def blocks(self) -> list[Block]:
        return [block for section in self.sections for block in section.blocks]

    @property
    def links(self) -> list[Link]:
        return [link for block in self.blocks for link in block.links]


class Task(Struct, frozen=True):
    """A target of a Makefile or another task runner."""

    runner: str
    """The program that runs it: 'make', 'just', 'task'..."""
    name: str
    at: Location
    commands: tuple[Command, ...] = ()
    needs: tuple[str, ...] = ()
    default: bool = False
    analysis: bool = False
    """It runs the project's analysis, itself or through what it needs."""


class Workflow(Struct, frozen=True):
    engine: str
    """'snakemake', 'nextflow', 'cwl', 'wdl', 'dvc', 'targets'..."""
    at: Location
    default: bool = False
    """Its engine, or its place in the artifact, picks it without being told."""


class Pointer(Struct, frozen=True):
    """An address or accession that is presented or used as data."""

    kind: PointerKind
    target: str
    at: Location


class Description(Struct, frozen=True):
    """Text about the data."""

    kind: Literal["document", "section", "mention"]
    words: int
    at: Location


class Restriction(Struct, frozen=True):
    """Data that a README says cannot be shared."""

    paths: tuple[str, ...]
    """The files and folders that it names, as written. Empty where it speaks of the data as a whole."""
    route: str
    """How to get access: an address, or else the README's sentence."""
    at: Location


class Data(Struct, frozen=True):
    descriptions: tuple[Description, ...] = ()
    pointers: tuple[Pointer, ...] = ()
    files: tuple[str, ...] = ()
    """Committed data files."""
    read: tuple[Mention, ...] = ()
    """A committed data file or folder, at the place where the code reads it."""
    downloads: tuple[Mention, ...] = ()
    """From scripts, tasks and workflows."""
    tracked: tuple[Mention, ...] = ()
    """The name of a data tracker, such as DVC, at its file."""
    restrictions: tuple[Restriction, ...] = ()

    def restriction_on(self, path: str) -> Restriction | None:
        """What the README says of an absent input, if it calls it restricted."""
        given = "/" + path.lower().replace("\\", "/") + "/"
        for item in self.restrictions:
            if any(fnmatchcase(given, f"*/{named.lower().strip('./')}/*") for named in item.paths):
                return item
        is_data = not given.endswith(_NOT_DATA)
        return next((item for item in self.restrictions if not item.paths and is_data), None)


class Outputs(Struct, frozen=True):
    folders: tuple[str, ...] = ()
    """Folders that hold results, figures or reference outputs."""
    described: tuple[Mention, ...] = ()
    """Where the README shows or describes what to expect."""
    loose: tuple[str, ...] = ()
    weights: tuple[Mention, ...] = ()
    """Trained weights: the path of a shipped file, or an address in the README or the code."""


class Configuration(Struct, frozen=True):
    files: tuple[str, ...] = ()
    """Configuration files that were read for secrets."""
    read: tuple[Mention, ...] = ()
    """A file of parameters, at the place where the code reads it."""


class Project(Struct, frozen=True):
    home: str = ""
    """The project's top folder, where the artifact only wraps it."""
    names: frozenset[str] = frozenset()
    """What the project calls itself and its programs, in lower case."""
    readme: Readme = Readme()
    subfolder_readmes: tuple[Readme, ...] = ()
    """Those that are not among the main one's documents, shallowest first."""
    plan: Plan = Plan()
    stated_needs: tuple[Need, ...] = ()
    """What the READMEs say that a run needs."""
    pipelines: tuple[Mention, ...] = ()
    """The steps that a script runs in order, at that script."""
    tasks: tuple[Task, ...] = ()
    workflows: tuple[Workflow, ...] = ()
    data: Data = Data()
    outputs: Outputs = Outputs()
    configuration: Configuration = Configuration()
    secrets: tuple[Secret, ...] = ()
    """Those in configuration files and documents."""
    ci: tuple[Mention, ...] = ()
    """The name of a CI system, at a job."""
    unread_ci: tuple[str, ...] = ()
    metadata: dict[MetadataKind, str] = {}
    """The path of each kind of file that helps reuse. Zenodo metadata counts as codemeta."""
    other_tests: tuple[str, ...] = ()
    """Files of tests in languages that are not read as source."""
    examples: tuple[str, ...] = ()
    """Folders of examples or tutorials."""
