"""What IPython's magics and shell escapes do."""

import re
import shlex
from contextlib import suppress

from reprolens.facts.code import ROOT
from reprolens.facts.shell import UNKNOWN
from reprolens.flow import form
from reprolens.flow.form import ANY_TROUBLE
from reprolens.flow.language import Invocation
from reprolens.flow.run import Run
from reprolens.flow.scripts import include, run_text
from reprolens.flow.values import UNBOUND, Foreign, as_text
from reprolens.knowledge.vocabulary import table, words
from reprolens.languages.python.imports import import_all
from reprolens.languages.python.names import add_search_folder
from reprolens.model.location import Location

_INTERPOLATION = re.compile(r"\{\{|\}\}|\$\$|\$?\{([^{}]{1,200})\}|\$([A-Za-z_][\w.]*\w|[A-Za-z_])")
_OUTPUTS = re.compile(r"(?:--out|--err|--proc|-o)[ =]*([\w,]+)")
_DOTTED = re.compile(r"\w+(?:\.\w+)*")


def magic(run: Run, call: Invocation) -> None:
    node = call.node
    texts = [getattr(part, "value", None) for part in call.nodes]
    if len(texts) != 3 or None in texts:
        return
    name, arguments, body = map(str, texts)
    at, kind = run.at(node), table("python")["magics"].get(name.strip(), "")
    arguments = _INTERPOLATION.sub(lambda match: _interpolated(run, match, at), arguments)
    given = [word for word in arguments.split() if word[0] != "-"]
    _check_loaded(run, name, node)
    engine = (given[0] if name == "%%script" and given else "sh" if kind == "script" else name[2:]).lower()
    other = run.codebase.language(engine) if name.startswith("%%") else None
    if other and other is not run.language:
        _run_other(run, engine, body, Location(at.path, at.cell, (at.line or 1) + 1), other.name == "shell")
    elif kind == "shell":
        _run_other(run, "sh", arguments if name in ("!", "sx", "system") else f"{name} {arguments}", at, True)
    elif kind == "cd":
        folder = arguments.removeprefix("-q ").strip("'\" ").replace("\\ ", " ") or "~"
        run.found.literals.add(folder, at)
        run.access("chdir", UNKNOWN if folder == "-" else folder, node, inferred=True)
        add_search_folder(run, run.cwd)
    elif kind == "write" and given:
        run.access("write", given[-1].strip("'\""), node)
    elif kind == "run" and given:
        _run_file(run, given[0].strip("'\""), arguments, node)
    elif kind == "opaque":
        run.open_scope()
        run.access("touch", UNKNOWN, node)
    elif kind == "pylab":
        import_all(run, Foreign("pylab"), node)
        run.bind("np", Foreign("numpy"), node)
        run.bind("plt", Foreign("matplotlib.pyplot"), node)
    elif kind == "extension" and given and given[0] not in words("python", "bundled_extensions"):
        if _DOTTED.fullmatch(given[0]):
            run.add_import(given[0], node)
    elif kind == "debugger":
        run.fault("debugger", "%" + name, node)
    outputs = ",".join(_OUTPUTS.findall(arguments)).split(",") if name[:1] == "%" or name == "R" else []
    for output in filter(None, given if kind == "defines" else outputs):
        run.bind(output, None, node)


def _run_other(run: Run, engine: str, text: str, at: Location, is_shell: bool) -> None:
    """A command that fails does not stop a notebook."""
    with run.setting(handled=run.handled | {"files"} if is_shell else run.handled):
        run_text(run, engine, text, at, is_child=is_shell)


def _run_file(run: Run, path: str, arguments: str, node: form.Node) -> None:
    run.found.literals.add(path, run.at(node))
    if "-m" in arguments.split():
        run.open_scope()
        return
    words_after = None
    with suppress(ValueError):
        words_after = tuple(shlex.split(arguments.partition(path)[2].lstrip("'\"")))
    process, scope = run.process, run.global_scope
    path = path + ".py" if not run.locate(path) and run.locate(path + ".py") else path
    outer = process.arguments, process.started_at
    process.slots.pop("sys.argv", None)
    process.arguments, process.started_at = words_after if run.is_trace else None, run.at(node)
    own_file = scope.slots.get("__file__", UNBOUND)
    run.put(scope, "__file__", f"{ROOT}{run.locate(path)}")
    if run.is_trace:
        add_search_folder(run, f"{ROOT}{run.locate(path)}/..")
    include(run, path, node)
    run.jump = None
    run.put(scope, "__file__", own_file)
    process.arguments, process.started_at = outer
    process.slots.pop("sys.argv", None)


def _check_loaded(run: Run, name: str, node: form.Node) -> None:
    """Importing a package may register magics, so only those that surely need an extension are judged."""
    extension = table("python")["extensions"].get(name)
    is_unloaded = extension and not any(
        "load_ext" in cell.text or "%run" in cell.text for cell in run.code.cells
    )
    if is_unloaded or name in words("python", "failing_magics") or name.startswith(" "):
        run.fault("magic", "%" + name.removeprefix("%"), node, extension or "")


def _interpolated(run: Run, match: re.Match[str], at: Location) -> str:
    code = match[1] or match[2]
    if not code:
        return match[0][0]
    parsed = run.language.parse(code.strip(), at)
    if parsed.faults or len(parsed.body.statements) != 1:
        return match[0]
    with run.setting(handled=ANY_TROUBLE, start=at):
        value = run.value(parsed.body)
    return match[0] if type(value) is Foreign and match[0][0] == "$" else as_text(value)
