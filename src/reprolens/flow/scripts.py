"""Whole files: running one, including one in another, and starting one as a child process."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from reprolens.errors import UnreadableError
from reprolens.facts.code import FOLLOWED, ROOT, Access
from reprolens.flow import form
from reprolens.flow.code import Cell, Code
from reprolens.flow.control import skip_all
from reprolens.flow.form import ANY_TROUBLE
from reprolens.flow.language import Language
from reprolens.flow.run import MAX_OVERRUN, Process, Run
from reprolens.flow.values import UNBOUND, Record, Scope, Value
from reprolens.model.location import Location
from reprolens.readers.paths import folder_of

MAX_NESTING = 24


def global_scope(run: Run, language: Language) -> Scope:
    """The process's own variables in one language."""
    scopes = run.process.scopes
    if language.name not in scopes:
        scopes[language.name] = Scope(path=run.process.path)
        language.begin(run, scopes[language.name], as_main=True)
    return scopes[language.name]


def may_enter(run: Run, path: str) -> bool:
    if run.steps < 0:
        run.give_up("too much code to follow every file that it runs or imports")
    return run.steps >= 0 and path not in run.entered and len(run.entered) < MAX_NESTING


def run_code(run: Run, code: Code, scope: Scope | None = None) -> None:
    """Follow a file from top to bottom. Cells in its main language use `scope`, where one is given."""
    run.files[code.path] = None
    run.entered.append(code.path)
    with run.setting(scope=run.scope, start=run.start, language=run.language, top=run.top, returned=UNBOUND):
        for cell in code.cells:
            is_main = cell.language is code.language
            run.scope = scope if scope and is_main else global_scope(run, cell.language)
            if cell is code.cells[0] and code.shared_names:
                run.scope.shared_names |= code.shared_names
                run.scope.slots |= dict.fromkeys(sorted(code.shared_names - run.scope.slots.keys()))
            run.start, run.language = cell.start, cell.language
            _run_cell(run, cell, code.is_notebook)
    run.entered.pop()
    run.jump = None if run.jump == "return" else run.jump


def _run_cell(run: Run, cell: Cell, goes_on: bool) -> None:
    if not cell.may_fail and (run.is_trace or cell.start.path == run.own_path):
        for fault in cell.parsed.faults:
            run.record(fault)
    statements = cell.parsed.body.statements
    handled = ANY_TROUBLE if cell.may_fail else run.handled
    with run.setting(certain=run.certain and cell.is_certain, handled=handled, may_have_left=False):
        for done, statement in enumerate(statements):
            if run.jump:
                skip_all(run, statements[done:])
                break
            if run.is_trace and run.steps < -MAX_OVERRUN:
                run.give_up("too long to follow to its end")
                break
            run.steps -= 1
            run.top = statement
            run.value(statement)
            if run.jump and (goes_on or cell.may_fail or not cell.is_certain):
                run.jump = run.raised = None


def include(run: Run, path: str, node: form.Node, scope: Scope | None = None) -> None:
    """Run another file in this process, as `source` does. By default it shares the global variables."""
    found = run.locate(path)
    code = run.codebase.code(found) if found else None
    if code is None or run.is_surveying or not may_enter(run, code.path):
        run.access("run", path, node)
        run.open_scope()
        return
    run.access("run", path, node, FOLLOWED)
    scope = scope or (run.global_scope if code.language is run.language else None)
    with run.setting(via=run.via or run.at(node)):
        run_code(run, code, scope)


def run_text(run: Run, language_name: str, text: str, at: Location, *, is_child: bool = True) -> None:
    """Follow code that a string or a cell holds. A child has its own folder and variables."""
    language = run.codebase.language(language_name)
    if language is None or len(run.entered) >= MAX_NESTING or run.snippets >= 3:
        return
    run.steps -= len(text) // 50
    folder = run.cwd
    with suppress(UnreadableError):
        parsed = language.parse_snippet(text, at)
        scope = Scope(path=at.path) if is_child else global_scope(run, language)
        state = {
            "scope": scope,
            "start": at,
            "language": language,
            "returned": UNBOUND,
            "may_have_left": False,
        }
        with run.setting(**state, certain=run.certain, handled=run.handled, snippets=run.snippets + 1):
            if is_child:
                language.begin(run, scope, as_main=False)
            for literal, line, receiver in parsed.strings:
                run.found.literals.add(literal, run.at(form.Opaque(line)), receiver)
            run.value(parsed.body)
        run.jump = run.raised = None
    if is_child:
        run.return_to(folder, at)


def start_process(
    run: Run,
    code: Code,
    arguments: Sequence[str] | None,
    variables: Mapping[object, Value],
    at: Location | None,
    launch: Callable[[Run, Code], None] = run_code,
) -> None:
    """Follow a script as a process of its own. `at` is the command that gives its arguments."""
    if not may_enter(run, code.path):
        return
    folder = run.cwd
    for words in dict.fromkeys([None if arguments is None else tuple(arguments), None]):
        environment = Record("environment", slots=run.process.variables.slots | dict(variables))
        fresh: dict[str, object] = {
            "via": None,
            "callers": [],
            "awaited": {},
            "in_function": False,
            "loops": 0,
            "snippets": 0,
        }
        process, first_event = Process(code.path, words, at, environment), len(run.events)
        with run.setting(**fresh, process=process, code=code, goes_on=words is None):
            if code.is_notebook:
                run.return_to(ROOT + (folder_of(code.path) or "."), Location(code.path))
            launch(run, code)
        error, has_stopped, run.jump, run.raised = run.raised, run.jump, None, None
        run.return_to(folder, at or Location(code.path))
        if has_stopped and error and at:
            refusal = replace(error, hint=f"{code.path}\n{error.at}\n{at}")
            run.record(refusal)
            run.record(replace(refusal, at=at, via=None))
        # After an error, or the usage line of a script that nothing documents, see what other arguments meet.
        did_nothing = not at and Access not in map(type, run.events[first_event:])
        if not (has_stopped and (error or did_nothing)):
            break
