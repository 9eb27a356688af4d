"""What Stata's commands do, by their roles in knowledge/languages/stata.yaml."""

import re
from collections.abc import Callable
from functools import cache
from posixpath import basename

from reprolens.facts.code import ROOT, Action, Draw, Mention
from reprolens.facts.shell import UNKNOWN
from reprolens.facts.shell import Command as ShellCommand
from reprolens.flow import form
from reprolens.flow.calls import SHARED_ROLES, invoke
from reprolens.flow.language import Invocation, Role, RoleHandler
from reprolens.flow.run import Run, evaluates
from reprolens.flow.scripts import include
from reprolens.flow.values import Closure, Scope, Value, as_text, bounded
from reprolens.knowledge.vocabulary import words
from reprolens.languages.stata import catalogue
from reprolens.languages.stata.commands import TABLE, Command, split_command, unquoted, words_in
from reprolens.languages.stata.files import (
    TEMPORARY,
    access,
    in_artifact,
    in_other_case,
    report_root,
    with_suffix,
)
from reprolens.languages.stata.macros import Expanded, expand
from reprolens.languages.stata.syntax import Macro
from reprolens.readers.literals import is_url

type Handler = Callable[[Run, Command, Role, form.Node], None]
_COMMANDS: dict[str, Handler] = {}


class CommandLine(Expanded):
    pass


class NewProgram(form.Node):
    function: form.Function


def _command(handler: Handler) -> Handler:
    _COMMANDS[handler.__name__.removeprefix("_")] = handler
    return handler


@cache
def _random_functions() -> re.Pattern[str]:
    return re.compile(rf"\b({'|'.join(words(TABLE, 'random_functions'))})\(")


def random_function(text: str) -> str | None:
    return found[1] if "(" in text and (found := _random_functions().search(text)) else None


@evaluates(NewProgram)
def _new_program(run: Run, node: NewProgram) -> None:
    run.put(run.process, ("program", node.function.name), run.value(node.function))


@evaluates(CommandLine)
def _command_line(run: Run, node: CommandLine) -> None:
    text = expand(run, node.template, node.line)
    commands = split_command(text)
    if function := random_function(text):
        run.found.draws.append(Draw(function, "stata", run.at(node)))
    for command in commands:
        if type(program := run.process.slots.get(("program", command.name))) is Closure:
            invoke(run, program, Invocation(command.name, node, [command.rest, *words_in(command.rest)]))
            continue
        _note_source(run, command.name.partition(".")[0], node)
        if role := run.language.roles.get(command.name):
            _report_unset_globals(run, command, role, node)
            _COMMANDS[role.name](run, command, role, node)
        elif not catalogue.is_official(command.name):
            for path in (*command.using, *(word for word in command.words if "/" in word or "." in word)):
                access(run, "touch", with_suffix(run, path, ".dta" if command.using else ""), node)
        _common_options(run, command, node)


def _note_source(run: Run, name: str, node: form.Node) -> None:
    """A command that does not come with Stata must come from the artifact or from a package."""
    if catalogue.is_official(name) or not name.isidentifier() or name == "shell":
        return
    supplied = run.codebase.shared(catalogue.supplied)
    if name in supplied.commands or name.lower() in supplied.commands:
        return
    if package := catalogue.package_of(name):
        run.add_import(package, node, (name,))
    elif not supplied.has_unknown_commands and not run.handled:
        run.fault("no-command", name, node)


def _report_unset_globals(run: Run, command: Command, role: Role, node: CommandLine) -> None:
    """A path that starts with a global which only the authors' own profile sets."""
    if role.name not in ("file", "do") or not any(
        w[:1] == UNKNOWN for w in command.using or command.words[:1] or [""]
    ):
        return
    for macro in (part for part in node.template if type(part) is Macro and part.scope == "global"):
        name = expand(run, macro.name, node.line)
        known = run.codebase.shared(catalogue.supplied).global_macros
        # A master's first do-file has nothing before it that could have set the global.
        is_first = run.is_trace and role.name == "do" and len(run.files) == 1
        is_set = f"${name}" in run.process.slots or (
            not is_first and not known.isdisjoint((name, catalogue.ANY))
        )
        if name.isidentifier() and not (is_set or name.startswith("S_") or run.handled or run.is_surveying):
            run.fault("unset-global", f"${name}", node)
            run.put(run.process, f"${name}", None)


def _common_options(run: Run, command: Command, node: form.Node) -> None:
    options = command.options
    if "local" in options:
        run.put(run.scope, options["local"].strip(), None)
    if saved := words_in(options.get("saving", "").partition(",")[0]):
        for suffix in (".dta", ".gph"):
            access(run, "touch", with_suffix(run, saved[0], suffix), node)
    if options.get("vce", "").lstrip().startswith("boot"):
        run.found.draws.append(Draw("vce(bootstrap)", "stata", run.at(node), "seed(" in options["vce"]))


# Files


@_command
def _file(run: Run, command: Command, role: Role, node: form.Node) -> None:
    options, given = role.options, command.using
    if not given and "bare" in options:
        given = command.words[-1:] if "last" in options else command.words[:1]
    if "rest" in options and command.rest:
        given = (unquoted(command.rest),)
    action: Action = options["action"]  # type: ignore[assignment]
    for path in given if command.name in ("append", "merge") else given[:1]:
        access(run, action, with_suffix(run, path, options.get("suffix", "")), node)


@_command
def _open(run: Run, command: Command, role: Role, node: form.Node) -> None:
    writes = any(option and "write".startswith(option) for option in command.options)
    for path in command.using[:1]:
        access(run, "write" if writes else "read", path, node)


@_command
def _copy(run: Run, command: Command, role: Role, node: form.Node) -> None:
    if len(command.words) != 2:
        return
    source, target = command.words
    if is_url(source):
        run.transfer(source, run.at(node), is_saved=True)
        run.access("download", in_artifact(run, "write", target), node, source)
    else:
        access(run, "touch" if source[:1] == "@" else "read", source, node)
        access(run, "touch", target, node)


@_command
def _unpack(run: Run, command: Command, role: Role, node: form.Node) -> None:
    for archive in command.words[:1]:
        run.access("unpack", ".", node, None if UNKNOWN in archive else with_suffix(run, archive, ".zip"))


@_command
def _confirm(run: Run, command: Command, role: Role, node: form.Node) -> None:
    for path in command.words[:1]:
        if run.handled:
            run.check(in_artifact(run, "touch", path))
        else:
            access(run, "read", path, node)


@_command
def _do(run: Run, command: Command, role: Role, node: form.Node) -> None:
    if not command.words or TEMPORARY in command.words[0]:
        return
    name, *arguments = command.words
    written = with_suffix(run, name, ".do")
    path = in_artifact(run, "run", written)
    if path != written:
        report_root(run, "run", written, node)
    if respelled := in_other_case(run, path):
        run.access("run", path, node)
        path = respelled
    scope = run.scope
    if "shares_locals" not in role.options:
        scope = Scope(path=scope.path, slots={str(place): word for place, word in enumerate(arguments, 1)})
    with run.setting(handled=run.handled | {"files"} if "nostop" in command.options else run.handled):
        include(run, path, node, scope)


# Packages and the session


@_command
def _install(run: Run, command: Command, role: Role, node: form.Node) -> None:
    for name in command.words:
        package = catalogue.installed_name(basename(name).removesuffix(".pkg"))
        run.add_command(ShellCommand((*command.name.split("."), package), run.at(node)))


@_command
def _version(run: Run, command: Command, role: Role, node: form.Node) -> None:
    # A program's own version says nothing of the Stata that the analysis needs.
    if command.words and not run.in_function and re.fullmatch(r"\d\d?(?:\.\d\d?)?", command.words[0]):
        run.add_command(ShellCommand(("version", command.words[0]), run.at(node)))


@_command
def _seed(run: Run, command: Command, role: Role, node: form.Node) -> None:
    run.found.seeds.add("stata")


@_command
def _draw(run: Run, command: Command, role: Role, node: form.Node) -> None:
    is_seeded = "seed" in command.options or "rseed" in command.options
    run.found.draws.append(Draw(command.name.replace(".", " "), "stata", run.at(node), is_seeded))


@_command
def _shell(run: Run, command: Command, role: Role, node: form.Node) -> None:
    text = command.rest.replace(TEMPORARY, UNKNOWN).replace(ROOT + ".", UNKNOWN)
    SHARED_ROLES["shell"](run, Invocation(command.name, node, [text], role=Role("shell")))


@_command
def _fetch(run: Run, command: Command, role: Role, node: form.Node) -> None:
    run.found.downloads.append(Mention(command.name, run.at(node)))
    run.need("network", command.name, run.at(node))


@_command
def _arguments(run: Run, command: Command, role: Role, node: form.Node) -> None:
    for place, name in enumerate(command.words, 1):
        run.put(run.scope, name, run.scope.slots.get(str(place)))
    if not run.in_function:
        run.found.options = run.found.options or run.at(node)


@_command
def _temporary(run: Run, command: Command, role: Role, node: form.Node) -> None:
    for name in command.words:
        run.put(run.scope, name, TEMPORARY)


@_command
def _forget_locals(run: Run, command: Command, role: Role, node: form.Node) -> None:
    """It sets the locals that it names, or the numbered ones."""
    for name in list(run.scope.slots):
        if isinstance(name, str) and (
            name.isdecimal() or name in re.findall(r"\w+", command.rest.lower() + " " + command.rest)
        ):
            run.put(run.scope, name, None)


# Functions in expressions


def _tested(run: Run, call: Invocation) -> None:
    """Code that looks at the last return code is prepared for a failure."""
    run.checks += 1


def _substitute(run: Run, call: Invocation) -> Value:
    text, old, new = (call.argument(place) for place in range(3))
    if not all(isinstance(part, str) and UNKNOWN not in part for part in (text, old, new)) or not old:
        return None
    count = call.argument(3)
    return bounded(text.replace(old, new, count if isinstance(count, int) else -1))


def _is_missing(run: Run, call: Invocation) -> bool | None:
    value = call.argument(0)
    return (
        None
        if len(call.arguments) != 1 or (not as_text(value).strip(UNKNOWN) and value != "")
        else value == ""
    )


HANDLERS: dict[str, RoleHandler] = {
    "tested": _tested,
    "substitute": _substitute,
    "is_missing": _is_missing,
    # The reader's user and machine bear none of the names that the authors test for.
    "reader": lambda run, call: "<the reader>",
}
