"""What a command fetches, where it puts it, and whether that is data."""

import re
from posixpath import basename, join

from msgspec import Struct

from reprolens.facts.code import Mention
from reprolens.facts.shell import UNKNOWN, Command
from reprolens.knowledge.vocabulary import table, words
from reprolens.languages.shell.arguments import Arguments, known_as, programs
from reprolens.languages.shell.programs import plain_name, unwrap
from reprolens.readers.literals import file_kind, is_data_download, is_url

_RUN_WHAT_THEY_GET = frozenset({"sh", "bash", "zsh", "python", "python3", "apt-key", "gpg", "perl"})


class Fetch(Struct, frozen=True):
    source: str
    target: str | None
    """None where it goes to standard output."""
    is_data: bool
    makes_folder: bool = True
    """It creates the folder of its target."""


def download_of(command: Command) -> Mention | None:
    """The address, or else the program, of a command that downloads data. A tool is not data."""
    command = unwrap(command)
    source = next((fetch.source for fetch in fetches_of(command) if fetch.is_data), None)
    if source is None:
        return None
    return Mention(source if is_url(source) else command.program, command.at)


def fetches_of(command: Command) -> list[Fetch]:
    name = plain_name(command)
    if name in ("wget", "curl", "aria2c"):
        return _web_fetches(name, command)
    if client := known_as("data_clients", name, command.words):
        return _client_fetches(client, command)
    if name == "git" and "clone" in command.words[1:4]:
        _, *places = Arguments(command.words[1:], programs("valued")["git"]).operands or [""]
        if not places:
            return []
        folder = places[1] if places[1:] else basename(places[0].rstrip("/")).removesuffix(".git")
        is_data = is_url(places[0]) and is_data_download(places[0]) and "data" in places[0].lower()
        return [Fetch(places[0], join(folder, UNKNOWN), is_data)]
    return _remote_copies(name, command)


def _web_fetches(name: str, command: Command) -> list[Fetch]:
    arguments = Arguments(command.words[1:], programs("valued")[name])
    sends = ("-d", "-F", "-T", "-I", "--data", "--form", "--upload-file", "--head") if name == "curl" else ()
    file = arguments.value(*(("-O", "--output-document") if name == "wget" else ("-o", "--output", "--out")))
    if arguments.has("--spider", *sends) and not file:
        return []
    folder = arguments.value("-P", "--directory-prefix", "--output-dir", "--dir") or ""
    sources = arguments.operands
    if name != "curl" and arguments.has("-i", "--input-file"):
        sources = [UNKNOWN]
    keeps_name = name != "curl" or arguments.has("-O", "--remote-name")
    fetches = []
    for source in sources:
        if file and file != "-":
            target: str | None = file if name == "wget" else join(folder, file)
        elif file is None and keeps_name:
            renamed = arguments.has("-r", "-m", "-J", "--recursive", "--mirror", "--content-disposition")
            target = join(folder, UNKNOWN if renamed or "*" in source else basename(source) or UNKNOWN)
        else:
            target = None
        kept = target or next(iter(command.writes), None)
        is_data = (
            is_data_download(source)
            and command.piped_to not in _RUN_WHAT_THEY_GET
            and (kept != "/dev/null" and is_data_download(kept) if kept else command.piped_to is not None)
        )
        if is_data and _sets_up_tools(command.at.path):
            is_data = any(_is_plain_data(path) for path in (source, kept or ""))
        fetches.append(Fetch(source, target, is_data, not file or arguments.has("--create-dirs")))
    return fetches


def _sets_up_tools(path: str) -> bool:
    parts = set(re.split(r"[^a-z]+", path.lower()))
    return bool(parts & words("literals", "setup_words")) and not parts & words("literals", "data_words")


def _is_plain_data(path: str) -> bool:
    name = basename(path).removesuffix(".gz")
    return "data" in path.lower() or (
        file_kind(name) == "data" and not name.endswith((".tar", ".tgz", ".zip"))
    )


def _client_fetches(client: str, command: Command) -> list[Fetch]:
    outputs = programs("data_clients")[client]
    arguments = Arguments(command.words[client.count(" ") + 1 :], outputs)
    if arguments.has("--help", "--version"):
        return []
    source = next(filter(is_url, arguments.operands), client)
    place = arguments.value(*outputs) or ""
    is_file = basename(place).rpartition(".")[2] in words("literals", "data_suffixes")
    return [Fetch(source, place if is_file else join(place, UNKNOWN), True, not is_file)]


def _remote_copies(name: str, command: Command) -> list[Fetch]:
    for verbs in map(str.split, table("shell")["copiers"].get(name, ())):
        operands = Arguments(command.words[1:], programs("valued").get(name, ())).operands
        places = operands[len(verbs) :]
        if operands[: len(verbs)] != verbs or len(places) < 2 or ":" in places[-1]:
            continue
        source, place = places[0], places[-1]
        target = place if "." in basename(place).strip(".") else join(place, UNKNOWN)
        # A private machine, as scp and rsync name one, is no source for a reader.
        is_public = "://" in source or (bool(verbs) and ":" in source)
        return [Fetch(source, target, is_public and is_data_download(source))]
    return []
