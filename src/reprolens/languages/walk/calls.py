"""What a call does, by its role in knowledge/languages."""

from posixpath import basename, dirname

from msgspec.structs import replace

from reprolens.facts.code import ROOT, START, Action, Draw, Fault, Mention
from reprolens.facts.shell import UNKNOWN, Command
from reprolens.languages.shell import parse_commands
from reprolens.languages.walk.dialect import Role
from reprolens.languages.walk.state import State
from reprolens.languages.walk.tree import Node
from reprolens.languages.walk.values import ANYTHING, Call, Value, joined, parent_of
from reprolens.readers.literals import file_kind, is_url

_PLAIN_ACTIONS: dict[str, Action] = {"mkdir": "mkdir", "chdir": "chdir", "run": "run", "remove": "remove"}
_SEEDED, _UNSEEDED = (f"{UNKNOWN}seeded",), (f"{UNKNOWN}unseeded",)
_NAMED_ONLY = 10_000


class Calls(State):
    def known_call(self, role: Role, call: Call) -> Value:
        if role.name in _PLAIN_ACTIONS:
            self.add_access(_PLAIN_ACTIONS[role.name], self._path(role, call), call.node)
            return ANYTHING
        handle = getattr(self, f"_on_{role.name}", None)
        value: Value | None = handle(role, call) if handle else None
        return value or ANYTHING

    def unknown_call(self, call: Call) -> None:
        """A file's name that is handed to an unknown function may be read there, or made."""
        for index, value in enumerate((*call.positional, *call.named.values())):
            if "." in value[0] and file_kind(value[0]):
                reads = not index and call.node.text.rpartition(":")[2].lower().startswith("read")
                self.add_access("read" if reads else "touch", value, call.node, inferred=reads)

    def _path(self, role: Role, call: Call) -> Value | None:
        position = {"named": _NAMED_ONLY, "last": -1}.get(role.position) or int(role.position or 0)
        if position == 1 and not self.dialect.object_keywords.isdisjoint(call.named):
            position = 0
        return call.argument(position, *self.dialect.path_keywords)

    def _with_default_suffix(self, paths: Value | None, call: Call) -> Value | None:
        if paths and self.dialect.name == "matlab" and call.node.text in ("load", "save"):
            return tuple(p if "." in basename(p) or p.endswith(UNKNOWN) else f"{p}.mat" for p in paths)
        return paths

    def _on_read(self, role: Role, call: Call) -> None:
        paths = self._with_default_suffix(self._path(role, call), call) or ANYTHING
        if call.node.text.endswith("fread") and " " in paths[0] and paths[0].partition(" ")[0].isalpha():
            return  # It may be a shell command.
        # MATLAB looks for a bare name along its search path, toolboxes included.
        with self.flow.branch(certain=self.dialect.name != "matlab" or "/" in paths[0].replace("\\", "/")):
            self.add_access("read", paths, call.node)

    def _on_write(self, role: Role, call: Call) -> None:
        if call.node.text.endswith("ggsave") and "path" in call.named:
            paths: Value | None = joined(
                [call.named["path"], call.argument(0, "filename", "file") or ANYTHING], "/"
            )
        else:
            paths = self._with_default_suffix(self._path(role, call), call)
        # With an unknown first argument, these write to an open stream.
        if paths and (paths != ANYTHING or call.node.text not in ("write", "cat", "writeLines")):
            self.add_access("write", paths, call.node)

    def _on_open(self, role: Role, call: Call) -> Value | None:
        paths, mode = self._path(role, call), call.argument(1, "open")
        if mode is None and self.dialect.name == "r":
            return paths
        letter = (mode or ("r",))[0][:1]
        if letter == UNKNOWN or not call.named.keys().isdisjoint(("write", "append", "create")):
            self.add_access("touch", paths, call.node)
        else:
            self.add_access("read" if letter == "r" else "write", paths, call.node)
        return None

    def _on_list(self, role: Role, call: Call) -> None:
        if paths := self._path(role, call):
            self.add_access("list", tuple(path.replace("*", UNKNOWN) for path in paths), call.node)

    def _on_check(self, role: Role, call: Call) -> None:
        self.checks += 1
        self.checked.update(path for value in call.positional for path in value)

    def _on_copy(self, role: Role, call: Call) -> None:
        self.add_access("touch", call.argument(1, "to"), call.node)
        self.add_access("unpack", call.argument(1, "to"), call.node)

    def _on_unpack(self, role: Role, call: Call) -> None:
        archive = (call.argument(0, "zipfile", "tarfile", "filename") or ANYTHING)[0]
        place = call.argument(1 if self.dialect.name == "matlab" else _NAMED_ONLY, "exdir")
        if is_url(archive):
            self.add_download(archive, call.node)
            self.add_access("unpack", place or (".",), call.node)
        elif call.node.text.endswith("gunzip"):
            self.add_access("unpack", place or (parent_of(archive),), call.node)
        else:
            self.add_access("unpack", place or (".",), call.node, archive)

    def _on_download(self, role: Role, call: Call) -> None:
        addresses = call.argument(0, "url") or ANYTHING
        self._download(addresses, call.argument(0 if "url" in call.named else 1, "destfile"), call.node)

    def _on_download_to(self, role: Role, call: Call) -> None:
        self._download(call.argument(1) or ANYTHING, call.argument(0), call.node)

    def _download(self, addresses: Value, targets: Value | None, node: Node) -> None:
        for address in addresses:
            self.add_download(address, node)
        self.add_access("download", targets, node, addresses[0])

    def _on_request(self, role: Role, call: Call) -> None:
        for address in filter(is_url, call.argument(0, "url") or ()):
            self.add_download(address, call.node)

    def _on_fetch(self, role: Role, call: Call) -> None:
        if "filename" not in call.named:
            self.found.downloads.append(Mention(call.node.text, self.at(call.node)))
            self.add_access("download", ANYTHING, call.node, call.node.text)

    def _on_include(self, role: Role, call: Call) -> None:
        """Julia includes from the including file's folder."""
        folder = self._on_own_folder(role, call)[0]
        paths = call.argument(-1) or ANYTHING
        self.add_access("run", tuple(p if p[:1] in "/\0" else f"{folder}/{p}" for p in paths), call.node)

    def _on_own_file(self, role: Role, call: Call) -> Value | None:
        return (ROOT + self.path,) if call.node.text != "mfilename" or call.positional else None

    def _on_own_folder(self, role: Role, call: Call) -> Value:
        return (ROOT + (dirname(self.path) or "."),)

    def _on_project(self, role: Role, call: Call) -> Value:
        return joined([(ROOT + (self.project or "."),), *call.positional], "/")

    def _on_working_folder(self, role: Role, call: Call) -> Value:
        return ANYTHING if self.moved else (START,)

    def _on_knit_options(self, role: Role, call: Call) -> None:
        self.add_access("chdir", call.named.get("root.dir"), call.node)

    def _packages(self, call: Call) -> list[str]:
        """library(zoo) takes a bare name as the package's, unless it is told otherwise."""
        name = call.node.text.rpartition(":")[2]
        several = name.startswith(("p_load", "shelf"))
        nodes = [
            c.children[0] if c.kind == "pair" else c
            for c in call.node.children
            if c.kind != "pair" or c.text == "package"
        ]
        if (
            not nodes
            or name.endswith("Namespace")
            or call.named.get("character.only", ("FALSE",)) != ("FALSE",)
        ):
            found = list(call.argument(0, "package", "char") or ())
        else:
            found = [node.text for node in nodes[: None if several else 1] if node.kind in ("name", "string")]
        self.effects += 1
        return [package.rpartition("/")[2] for package in found]

    def _on_import(self, role: Role, call: Call) -> None:
        packages = self._packages(call)
        if not call.node.text.endswith("library"):
            self._add_command(("install.packages", *packages), call.node)
        for package in packages:
            # After `if (!require(x)) install.packages("x")`, library(x) is not optional.
            self.checked.discard(package)
            self.add_import(package, call.node)

    def _on_require(self, role: Role, call: Call) -> None:
        asks = self.in_condition or call.node.text.endswith("requireNamespace")
        for package in self._packages(call):
            self.add_import(package, call.node, guarded=asks)
            if asks:
                self.checked.add(package)
                self.asked_for.append(package)

    def _on_install(self, role: Role, call: Call) -> None:
        self.effects += 1
        given = call.argument(0, "pkgs", "package", "repo", "pkg", "name", "url") or ANYTHING
        names = [name.partition("@")[0].rstrip("/").rpartition("/")[2].rpartition(":")[2] for name in given]
        names = [name.removesuffix(".git").removesuffix(".jl") for name in names]
        version = call.argument(1 if call.node.text.endswith("install_version") else _NAMED_ONLY, "version")
        if version and version[0][:1].isdigit() and not call.node.text.endswith("::install"):
            names = [f"{name}=={version[0]}" for name in names]
        self._add_command(("install.packages" if self.dialect.name == "r" else "Pkg.add", *names), call.node)

    def _on_restore(self, role: Role, call: Call) -> None:
        self._add_command(("renv::restore" if self.dialect.name == "r" else "Pkg.instantiate",), call.node)

    def _on_install_project(self, role: Role, call: Call) -> None:
        self._add_command(("install_deps",), call.node)

    def _add_command(self, words: tuple[str, ...], node: Node) -> None:
        self.found.commands.append(Command(words, self.at(node), certain=self.flow.certain))

    def _on_shell(self, role: Role, call: Call) -> None:
        self._run_shell((call.argument(0, "command") or ANYTHING)[0], call.node)

    def _on_program(self, role: Role, call: Call) -> None:
        words = (*(call.argument(0, "command") or ANYTHING), *(call.argument(1, "args") or ()))
        self._run_shell(" ".join(words), call.node)

    def _run_shell(self, text: str, node: Node) -> None:
        self.effects += 1
        self.steps += len(text) // 4
        at = self.at(node)
        commands = parse_commands(text.replace(START, "."), at)
        # A command that fails does not stop the script.
        self.found.add_commands(
            (replace(c, at=at, guarded=True, certain=c.certain and self.flow.certain) for c in commands),
            own_shell=True,
        )

    def _is_fixed(self, call: Call) -> bool:
        given = call.argument(0, "seed", "iseed")
        return given not in (None, ("NULL",), ("shuffle",)) and not self._reads_clock(call.node)

    def _reads_clock(self, node: Node) -> bool:
        return (node.kind in ("call", "name") and node.text in self.dialect.clocks) or any(
            map(self._reads_clock, node.children)
        )

    def _on_seed(self, role: Role, call: Call) -> None:
        if self._is_fixed(call):
            self.found.seeds.add(self.dialect.name)

    def _on_generator(self, role: Role, call: Call) -> Value:
        return _SEEDED if self._is_fixed(call) else _UNSEEDED

    def _on_draw(self, role: Role, call: Call) -> None:
        first = call.argument(0)
        named_as_generator = bool(call.node.children) and "rng" in call.node.children[0].text.lower()
        seeded = (
            first == _SEEDED
            or (named_as_generator and first != _UNSEEDED and self.dialect.name != "r")
            or any(call.named.get(key, ("NULL",)) != ("NULL",) for key in self.dialect.seed_keywords)
        )
        self.found.draws.append(Draw(call.node.text, self.dialect.name, self.at(call.node), seeded))

    def _on_dialog(self, role: Role, call: Call) -> None:
        if not self.repeating:
            self.found.faults.append(Fault("dialog", call.node.text, self.at(call.node), self.flow.certain))

    def _on_stop(self, role: Role, call: Call) -> None:
        if not self.in_function:
            self.flow.certain = False
            # As in `if (!require(x)) stop(...)`: the package is needed after all.
            for package in self.asked_for:
                self.checked.discard(package)
                self.add_import(package, call.node)

    def _on_test(self, role: Role, call: Call) -> None:
        self.found.has_tests = True

    def _on_options(self, role: Role, call: Call) -> None:
        self.found.options = self.found.options or self.at(call.node)

    def _on_gpu(self, role: Role, call: Call) -> None:
        self.found.gpu = self.found.gpu or Mention(call.node.text, self.at(call.node))
