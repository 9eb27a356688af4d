# ruff: noqa: UP031, UP036, SIM105
"""Runs in the sandbox, in every Python of a step, from 2.7: tells the tracer what it cannot see.

That is which line started a process and whether the code looks at how it ended, and the errors of threads and
workers. Nothing that the artifact computes is changed, and no module is imported before it would be.
"""

import atexit
import itertools
import os
import sys

MYPY = False
if MYPY:
    from collections.abc import Callable  # noqa: F401
    from typing import Any  # noqa: F401

HERE = os.path.dirname(os.path.abspath(__file__))
SHOW_STACK = 63
KEYS = itertools.count(1)
# These start a process on their caller's behalf.
GO_BETWEENS = frozenset(
    "subprocess os pty commands threading multiprocessing concurrent asyncio joblib "  # noqa: SIM905
    "IPython ipykernel pexpect ptyprocess python_hook".split()
)


def note(target, **fields):
    # type: (object, **Any) -> None
    def encoded(value):
        # type: (Any) -> str
        if value is None or isinstance(value, (bool, int)):
            return "null" if value is None else str(value).lower()
        plain = (c if " " <= c <= "~" and c not in '"\\' else "\\u%04x" % min(ord(c), 0xFFFD) for c in value)
        return '"%s"' % "".join(plain)

    text = ",".join('"%s":%s' % (name, encoded(value)) for name, value in fields.items())
    try:
        os.open("/probes/note/%s/{%s}" % (target, text), os.O_RDONLY)
    except OSError:
        pass


def is_own(file):
    # type: (str) -> bool
    is_cell = file.startswith(("/tmp/ipykernel_", "<ipython-input"))
    return is_cell or file.startswith("/artifact/") or not file.startswith(("/", "<"))


def caller():
    # type: () -> tuple[Any, list[Any]]
    """The frame that asked for something, and the go-betweens' frames that did it."""
    frame, between = sys._getframe(1), []  # type: Any, list[Any]
    while frame and str(frame.f_globals.get("__name__")).partition(".")[0] in GO_BETWEENS:
        between.append(frame)
        frame = frame.f_back
    return frame, between


def note_start(target, checked=None):
    # type: (object, bool | None) -> None
    """A library answers for its own processes, so they get no note."""
    frame, between = caller()
    if frame and not is_own(frame.f_code.co_filename):
        return
    names = [item.f_code.co_name for item in between]
    if checked is None:
        raises = any(item.f_code.co_name == "run" and item.f_locals.get("check") for item in between)
        checked = raises or "check_call" in names or bool(frame and is_tested(frame, names[-1]))
    path, line = (frame.f_code.co_filename, frame.f_lineno) if frame else (None, None)
    note(target, kind="started", checked=checked, path=path, line=line, is_job="start" not in names)


def is_tested(frame, callee):
    # type: (Any, str) -> bool
    sys.path.insert(0, HERE)
    try:
        # Only now, since it imports ast.
        import python_status  # type: ignore[import-not-found]

        return bool(python_status.is_tested(frame, callee))
    except Exception:
        return False
    finally:
        sys.path.remove(HERE)


def note_error(kind, error, trace=None, key=0):
    # type: (str, BaseException, Any, int) -> None
    import traceback

    text = "".join(traceback.format_exception(type(error), error, getattr(error, "__traceback__", trace)))
    files = [line.split('"')[1] for line in text.splitlines() if line.lstrip().startswith('File "')]
    if kind == "error" or "CalledProcessError" in text or any(map(is_own, files)):
        note("self", kind=kind, text=text[-4000:], key=key)


def wrap(owner, name, before=None, after=None):
    # type: (Any, str, Callable[..., None] | None, Callable[..., None] | None) -> None
    """Call `before` and `after`, with the same arguments, around a function."""
    original = getattr(owner, name)

    def wrapper(*arguments, **options):
        # type: (*Any, **Any) -> Any
        if before:
            before(*arguments)
        result = original(*arguments, **options)
        if after:
            after(*arguments)
        return result

    wrapper.__name__, wrapper.__doc__ = name, original.__doc__
    setattr(owner, name, wrapper)


def guard_run(worker, kind):
    # type: (Any, str) -> None
    run = worker.run

    def guarded():
        # type: () -> Any
        try:
            return run()
        except Exception as error:
            note_error(kind, error, sys.exc_info()[2])
            raise

    worker.run = guarded


def patch_subprocess(module):
    # type: (Any) -> None
    wrap(module.Popen, "_execute_child", after=lambda child, *_: note_start(child.pid))


def patch_threading(module):
    # type: (Any) -> None
    usual = getattr(module, "excepthook", None)

    def starting(thread):
        # type: (Any) -> None
        frame, between = caller()
        is_direct = frame and len(between) <= 3 and is_own(frame.f_code.co_filename)
        if is_direct and getattr(module, "excepthook", None) is usual:
            guard_run(thread, "crashed")

    wrap(module.Thread, "start", before=starting)


def patch_process(module):
    # type: (Any) -> None
    kind = getattr(module, "BaseProcess", None) or module.Process
    exitcode = kind.exitcode

    def read_exitcode(process):
        # type: (Any) -> Any
        if is_own(sys._getframe(1).f_code.co_filename):
            note(process.pid or 0, kind="checked")
        return exitcode.fget(process)

    kind.exitcode = property(read_exitcode)
    wrap(kind, "start", after=lambda process: note_start(process.pid, checked=False))
    wrap(kind, "_bootstrap", before=lambda process, *_: guard_run(process, "error"))


def key_of(task):
    # type: (Any) -> int
    """Unlike its id, this is never another task's."""
    return int(task.__dict__.setdefault("_reprolens_key", next(KEYS)))


def note_fetched(task, *_):
    # type: (Any, *Any) -> None
    if getattr(task, "_exception", None) or getattr(task, "_success", True) is False:
        note("self", kind="fetched", key=key_of(task))


def watch_fetching(owner, name):
    # type: (Any, str) -> None
    original = getattr(owner, name)

    def fetch(task, *arguments, **options):
        # type: (Any, *Any, **Any) -> Any
        try:
            return original(task, *arguments, **options)
        finally:
            note_fetched(task)
            del task  # or the traceback would keep it alive

    setattr(owner, name, fetch)


def patch_pool(module):
    # type: (Any) -> None
    def ending(task, _, result):
        # type: (Any, int, tuple[bool, Any]) -> None
        if not result[0] and not getattr(task, "_error_callback", None):
            note_error("crashed", result[1], key=key_of(task))

    for kind in (module.ApplyResult, module.MapResult):
        wrap(kind, "_set", before=ending)
    for name in ("get", "successful"):
        watch_fetching(module.ApplyResult, name)


def patch_futures(module):
    # type: (Any) -> None
    wrap(
        module.Future,
        "set_exception",
        before=lambda task, error: note_error("crashed", error, key=key_of(task)),
    )
    for name in ("result", "exception"):
        watch_fetching(module.Future, name)


def patch_asyncio(module):
    # type: (Any) -> None
    def lost(_, context):
        # type: (Any, dict[str, Any]) -> None
        if context.get("exception"):
            note_error("crashed", context["exception"])

    wrap(module.BaseEventLoop, "default_exception_handler", before=lost)


PATCHES = {
    "subprocess": patch_subprocess,
    "threading": patch_threading,
    "multiprocessing.process": patch_process,
    "multiprocessing.pool": patch_pool,
    "concurrent.futures._base": patch_futures,
    "asyncio.base_events": patch_asyncio,
}


def patch(module):
    # type: (Any) -> None
    try:
        PATCHES[module.__name__](module)
    except AttributeError:
        pass  # It is the artifact's own module of that name.


class PatchOnImport:
    def find_spec(self, name, path=None, target=None):
        # type: (str, Any, Any) -> Any
        if name not in PATCHES:
            return None
        spec = sys.modules["_frozen_importlib_external"].PathFinder.find_spec(name, path)
        if spec and spec.loader:
            wrap(spec.loader, "exec_module", after=patch)
        return spec


def note_last_error():
    # type: () -> None
    """For code that has sent sys.stderr elsewhere."""
    error = getattr(sys, "last_value", None)
    if isinstance(error, Exception) and (sys.stderr is not sys.__stderr__ or not sys.stderr):
        note_error("error", error, getattr(sys, "last_traceback", None))


def system(command):
    # type: (Any) -> int
    note_start("next")
    return _system(command)


_system, os.system = os.system, system
if hasattr(os, "forkpty"):
    wrap(os, "forkpty", before=lambda: note_start("next"))
atexit.register(note_last_error)
if sys.version_info[0] == 2:
    for module_name in ("subprocess", "threading", "multiprocessing.process", "multiprocessing.pool"):
        __import__(module_name)
else:
    import faulthandler

    sys.meta_path.insert(0, PatchOnImport())
    faulthandler.enable(file=2)  # for the line of a crash in compiled code
    faulthandler.register(SHOW_STACK, file=2, all_threads=True)
    note("python")
for module_name in PATCHES:
    if module_name in sys.modules:
        patch(sys.modules[module_name])
