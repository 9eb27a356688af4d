"""Runs in the sandbox, under Python 3.7 or later: the kernel's interface for following processes."""

from __future__ import annotations

import ctypes
import os
import struct

FORK, VFORK, CLONE, EXEC, SYSTEM_CALL, STOP = 1, 2, 3, 4, 7, 128
"""What a stopped task reports."""
ALL_TASKS = 0x40000000

_CONTINUE, _EVENT_MESSAGE, _SEIZE, _LISTEN, _CALL_INFO = 7, 0x4201, 0x4206, 0x4208, 0x420E
_KILL_ON_EXIT = 1 << 20
_OPTIONS = _KILL_ON_EXIT | sum(1 << event for event in (FORK, VFORK, CLONE, EXEC, SYSTEM_CALL))
_SET_NAME, _SET_FILTER, _NO_NEW_PRIVILEGES = 15, 22, 38
_ARCHITECTURES = {
    "x86_64": (0xC000003E, {1: "write", 20: "writev", 2: "open", 257: "openat", 62: "kill", 50: "listen"}),
    "aarch64": (0xC00000B7, {64: "write", 66: "writev", 56: "openat", 129: "kill", 201: "listen"}),
}
_LOAD, _IF_EQUAL, _RETURN = 0x20, 0x15, 0x06
_NUMBER, _ARCHITECTURE, _FIRST_ARGUMENT = 0, 4, 16
_ALLOW, _TRACE = 0x7FFF0000, 0x7FF00000

_libc = ctypes.CDLL(None, use_errno=True)
_libc.ptrace.argtypes = [ctypes.c_long] * 4
_libc.prctl.argtypes = [ctypes.c_ulong] * 5
_answer = ctypes.create_string_buffer(88)
_AUDIT, _CALLS = _ARCHITECTURES.get(os.uname().machine, (0, {}))


def _checked(result: int) -> None:
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


def follow(pid: int) -> None:
    """Follow a process and all that it starts. They die with the follower."""
    if not _CALLS or tuple(map(int, os.uname().release.split(".")[:2])) < (5, 3):
        raise OSError(0, "it takes Linux 5.3 or later on x86-64 or ARM64")
    _checked(_libc.ptrace(_SEIZE, pid, 0, _OPTIONS))


def rename(name: bytes) -> None:
    text = ctypes.create_string_buffer(name)
    _libc.prctl(_SET_NAME, ctypes.addressof(text), 0, 0, 0)


def report_calls() -> None:
    """From now on, stop for the follower at the listed system calls; at a write, only to standard error."""
    allow, trace = (_RETURN, 0, 0, _ALLOW), (_RETURN, 0, 0, _TRACE)
    program = [(_LOAD, 0, 0, _ARCHITECTURE), (_IF_EQUAL, 1, 0, _AUDIT), allow, (_LOAD, 0, 0, _NUMBER)]
    to_stderr = [(_LOAD, 0, 0, _FIRST_ARGUMENT), (_IF_EQUAL, 0, 1, 2), trace, allow]
    for number, name in _CALLS.items():
        then = to_stderr if name.startswith("write") else [trace]
        program += [(_IF_EQUAL, 0, len(then), number), *then]
    program.append(allow)
    code = ctypes.create_string_buffer(b"".join(struct.pack("=HBBI", *line) for line in program))
    header = ctypes.create_string_buffer(struct.pack("HP", len(program), ctypes.addressof(code)))
    _checked(_libc.prctl(_NO_NEW_PRIVILEGES, 1, 0, 0, 0))
    _checked(_libc.prctl(_SET_FILTER, 2, ctypes.addressof(header), 0, 0))


def resume(task: int, signal: int = 0) -> None:
    _libc.ptrace(_CONTINUE, task, 0, signal)


def keep_stopped(task: int) -> None:
    """For job control: the task goes on at SIGCONT."""
    _libc.ptrace(_LISTEN, task, 0, 0)


def other_task(task: int) -> int:
    """The task that was just made, or after an exec the id that this one had."""
    _checked(_libc.ptrace(_EVENT_MESSAGE, task, 0, ctypes.addressof(_answer)))
    return int(struct.unpack_from("L", _answer)[0])


def system_call(task: int) -> tuple[str, tuple[int, ...]]:
    _checked(_libc.ptrace(_CALL_INFO, task, len(_answer), ctypes.addressof(_answer)))
    number, *arguments = struct.unpack_from("Q3q", _answer, 24)
    return _CALLS.get(number, ""), tuple(arguments)


def read(task: int, address: int, size: int) -> bytes:
    """Less than `size` where the task's memory ends."""
    memory = os.open(f"/proc/{task}/mem", os.O_RDONLY)
    try:
        return os.pread(memory, size, address)
    finally:
        os.close(memory)


def read_string(task: int, address: int) -> bytes:
    text, end, _ = read(task, address, 512).partition(b"\0")
    return text if end else read(task, address, 2**15).partition(b"\0")[0]


def as_int(argument: int) -> int:
    """A C int fills only the lower half of its register."""
    return ctypes.c_int(argument).value
