"""What a command does to files."""

from collections.abc import Callable, Iterator
from functools import cache
from posixpath import basename, dirname, join

from reprolens.facts.code import Access
from reprolens.facts.shell import UNKNOWN, Command
from reprolens.knowledge.vocabulary import table, words
from reprolens.languages.shell.arguments import Arguments, programs
from reprolens.languages.shell.downloads import fetches_of
from reprolens.languages.shell.programs import plain_name, script_run_by, unwrap
from reprolens.readers.literals import Literals

Effect = tuple[str, str, str | None]
"""The action, path and source of an Access."""
_PATTERNS = str.maketrans({"*": UNKNOWN, "?": UNKNOWN})


def accesses_of(command: Command) -> list[Access]:
    """In the order in which they happen. Wildcards become UNKNOWN."""
    command = unwrap(command)
    name = plain_name(command)
    effects: list[Effect] = [("read", path, None) for path in command.reads]
    if name in _EFFECTS or name in words("shell", "readers"):
        given = list(command.words[1:])
        if name == "tar" and given and given[0][:1] != "-":
            given[0] = f"-{given[0]}"
        if name == "tar" and given and given[0][:2] != "--" and "f" in given[0]:
            given[0] = given[0].replace("f", "") + "f"
        effects += _EFFECTS.get(name, _read)(Arguments(given, programs("valued").get(name, ())))
    elif fetches := fetches_of(command):
        for fetch in fetches:
            if fetch.target and fetch.makes_folder and dirname(fetch.target).strip("."):
                effects.append(("mkdir", dirname(fetch.target), None))
            effects.append(("download", fetch.target or "", fetch.source))
    elif (script := script_run_by(command)) and (script != command.words[0] or "/" in script):
        # A bare name as the program is looked up along PATH, not in the artifact.
        effects.append(("run", script, None))
    effects += [("write", path, None) for path in command.writes]
    return [
        Access(
            action,  # type: ignore[arg-type]
            path.translate(_PATTERNS),
            command.at,
            source.translate(_PATTERNS) if source and action == "unpack" else source,
            command.guarded,
            command.certain,
            parents=name != "mkdir"
            or any(word in ("--parents", "-p", "-pv", "-vp", UNKNOWN) for word in command.words),
        )
        for action, path, source in effects
        if path and path != "-" and not path.startswith("/dev/")
    ]


def is_described(command: Command) -> bool:
    """Whether its effects on files are known, beyond those of its redirections."""
    return plain_name(command) in _known()


@cache
def _known() -> frozenset[str]:
    kinds = ("launchers", "interpreters", "runners", "data_clients", "copiers", "valued")
    listed = (name.partition(" ")[0] for kind in kinds for name in table("shell")[kind])
    return frozenset(
        (*listed, *_EFFECTS, *words("shell", "readers"), *words("shell", "gpu_programs"), "matlab")
    )


def literals_of(command: Command, literals: Literals, seen: set[str] | None = None) -> None:
    """Give `literals` the words of a command, each named by the option that takes it.

    Words in `seen` are passed over, and the others are added to it.
    """
    seen = set() if seen is None else seen
    previous = ""
    for word in (*command.words, *command.reads, *command.writes):
        if word not in seen:
            seen.add(word)
            name, equals, value = word.partition("=")
            if equals and name.replace("-", "_").isidentifier():
                literals.add(value, command.at, name)
            else:
                literals.add(
                    word, command.at, previous if previous[:2] == "--" and "=" not in previous else ""
                )
        previous = word


def _each(action: str) -> Callable[[Arguments], Iterator[Effect]]:
    return lambda arguments: ((action, path, None) for path in arguments.operands)


_read = _each("read")


def _change_folder(arguments: Arguments) -> Iterator[Effect]:
    folder = arguments.operands[0] if arguments.operands else "-"
    yield "chdir", UNKNOWN if folder == "-" else folder, None


def _copy(arguments: Arguments) -> Iterator[Effect]:
    paths = [*arguments.operands, *filter(None, [arguments.value("-t")])]
    if len(paths) < 2:
        return
    *sources, place = paths
    for source in sources:
        name = basename(source.rstrip("/"))
        if "." not in name.strip(".") or arguments.has("-r", "-R", "-a", "-s"):
            # Perhaps a folder, and then anything may appear at the destination.
            yield "write", place.rstrip("/") or place, None
            yield "unpack", place, None
            continue
        yield "read", source, None
        if len(sources) > 1 or place.endswith(("/", ".")):
            yield "write", join(place, name), None
        elif "." in basename(place):
            yield "write", place, None
        else:
            # A folder to copy into, or the copy's name.
            yield from (("touch", place, None), ("touch", join(place, name), None))


def _unzip(arguments: Arguments) -> Iterator[Effect]:
    if not arguments.has("-l", "-t", "-p"):
        for archive in arguments.operands[:1]:
            yield "unpack", arguments.value("-d") or ".", archive if "." in archive else f"{archive}.zip"


def _extract(arguments: Arguments) -> Iterator[Effect]:
    """7z and unrar, whose destinations are spelt in many ways."""
    if len(arguments.operands) > 1 and arguments.operands[0] in ("x", "e"):
        yield (
            "unpack",
            UNKNOWN if arguments.has("-o") or arguments.operands[2:] else ".",
            arguments.operands[1],
        )


def _tar(arguments: Arguments) -> Iterator[Effect]:
    archive = arguments.value("-f", "--file")
    if arguments.has("-x", "--extract"):
        yield "unpack", arguments.value("-C", "--directory") or ".", None if archive == "-" else archive
    elif archive and arguments.has("-c", "--create"):
        yield "write", archive, None


def _decompress(arguments: Arguments) -> Iterator[Effect]:
    for path in arguments.operands:
        if not path.endswith((".gz", ".bz2", ".xz", ".zst")):
            yield "unpack", dirname(path) or ".", None
            continue
        yield "read", path, None
        if not arguments.has("-c", "--stdout"):
            yield "write", path.rpartition(".")[0], None


def _compress(suffix: str) -> Callable[[Arguments], Iterator[Effect]]:
    def effects(arguments: Arguments) -> Iterator[Effect]:
        if arguments.has("-d", "--decompress"):
            yield from _decompress(arguments)
        elif not arguments.has("-c", "--stdout"):
            yield from (("write", path + suffix, None) for path in arguments.operands)

    return effects


_EFFECTS: dict[str, Callable[[Arguments], Iterator[Effect]]] = {
    **dict.fromkeys(("cd", "pushd", "popd"), _change_folder),
    **dict.fromkeys(("cp", "mv", "ln"), _copy),
    **dict.fromkeys(("rm", "rmdir"), _each("remove")),
    **dict.fromkeys(("touch", "tee"), _each("write")),
    **dict.fromkeys(("gunzip", "bunzip2", "unxz", "unzstd", "unpigz"), _decompress),
    **dict.fromkeys(("7z", "7za", "unrar"), _extract),
    **dict.fromkeys(("gzip", "bgzip", "pigz"), _compress(".gz")),
    "bzip2": _compress(".bz2"),
    "xz": _compress(".xz"),
    "mkdir": _each("mkdir"),
    "unzip": _unzip,
    "tar": _tar,
}
