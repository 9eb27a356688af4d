"""A system-call filter for what namespaces leave open."""

import errno
import platform
import struct

from msgspec import Struct


class _Architecture(Struct, frozen=True):
    audit: int
    clone: int
    unshare: int
    absent: tuple[int, ...]


# Absent: add_key, request_key and keyctl (the user's kernel keyring holds credentials), shmget (memory
# that no process owns, so the watcher would miss it), bpf, io_uring_setup, and clone3 (its flags cannot
# be filtered; libc falls back to clone).
_ARCHITECTURES = {
    "x86_64": _Architecture(0xC000003E, 56, 272, (248, 249, 250, 29, 321, 425, 435)),
    "aarch64": _Architecture(0xC00000B7, 220, 97, (217, 218, 219, 194, 280, 425, 435)),
}
_LOAD, _IF_EQUAL, _IF_AT_LEAST, _IF_BITS, _RETURN = 0x20, 0x15, 0x35, 0x45, 0x06
_NUMBER, _ARCHITECTURE, _FIRST_ARGUMENT = 0, 4, 16
_ALLOW, _FAIL = 0x7FFF0000, 0x00050000
_X32_CALLS, _NEW_USER_NAMESPACE = 0x40000000, 0x10000000


def system_call_filter() -> bytes | None:
    """A classic BPF program, or None on an architecture whose numbers are not listed."""
    if not (known := _ARCHITECTURES.get(platform.machine())):
        return None
    absent = (_RETURN, 0, 0, _FAIL | errno.ENOSYS)
    program = [(_LOAD, 0, 0, _ARCHITECTURE), (_IF_EQUAL, 1, 0, known.audit), absent]
    program += [(_LOAD, 0, 0, _NUMBER), (_IF_AT_LEAST, 0, 1, _X32_CALLS), absent]
    for number in known.absent:
        program += [(_IF_EQUAL, 0, 1, number), absent]
    program += [
        (_IF_EQUAL, 1, 0, known.clone),
        (_IF_EQUAL, 0, 3, known.unshare),
        (_LOAD, 0, 0, _FIRST_ARGUMENT),
        (_IF_BITS, 0, 1, _NEW_USER_NAMESPACE),
        (_RETURN, 0, 0, _FAIL | errno.EPERM),
        (_RETURN, 0, 0, _ALLOW),
    ]
    return b"".join(struct.pack("=HBBI", *instruction) for instruction in program)
