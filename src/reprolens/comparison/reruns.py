"""The outputs of a run, and how two sets of them differ."""

import base64
import hashlib
import json
import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import takewhile, zip_longest
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from reprolens.comparison.normalise import is_text, steady, steady_text
from reprolens.model.outcome import Difference
from reprolens.sandbox.diagnosis import plain

_MAX_NORMALISED = 2**26
_KEPT_TEXT = 2**18
_BY_PRODUCTS = re.compile(
    r"(^|/)(__pycache__|\.ipynb_checkpoints|\.pytest_cache|\.snakemake|\.git|[^/]+\.egg-info)/|\.pyc$"
)
_IMAGES = ("image/png", "image/jpeg")


class Key(Struct, frozen=True, order=True):
    kind: Literal["file", "printed", "cell"]
    path: str
    cell: int = 0


class Output(Struct, frozen=True):
    digest: str
    text: str | None
    """Its start, to show where it differs. None where it is not text."""


Outputs = dict[Key, Output]


def output_of(data: bytes) -> Output:
    """`data` must be normalised already."""
    text = data[:_KEPT_TEXT].decode(errors="replace") if is_text(data) else None
    return Output(hashlib.sha256(data).hexdigest(), text)


def file_outputs(folder: Path, paths: Iterable[str]) -> Outputs:
    """`paths` must be regular files under real folders."""
    outputs: Outputs = {}
    room = 2**26
    for path in sorted(paths):
        if _BY_PRODUCTS.search(path):
            continue
        with suppress(OSError), open(folder / path, "rb") as file:
            size = os.fstat(file.fileno()).st_size
            if size <= _MAX_NORMALISED:
                output = output_of(steady(file.read()))
            else:
                output = Output(_digest_of_large(file.fileno(), size), None)
            room -= len(output.text or "")
            name = steady_text(os.fsencode(path)).decode(errors="replace")
            while (key := Key("file", name)) in outputs:
                name += "'"
            outputs[key] = output if room > 0 else Output(output.digest, None)
    return outputs


def _digest_of_large(descriptor: int, size: int) -> str:
    """Holes are skipped: a sparse file can be far larger than the disk limit."""
    digest, position = hashlib.sha256(b"%d" % size), 0
    with suppress(OSError):  # the end of the data
        while position < size:
            position = os.lseek(descriptor, position, os.SEEK_DATA)
            digest.update(b"%d" % position + os.pread(descriptor, 2**20, position))
            position += 2**20
    return digest.hexdigest()


def printed_output(path: str, text: str) -> Outputs:
    return {Key("printed", path): output_of(_steady_stream(text))} if text.strip() else {}


def cell_outputs(path: str, cells: Mapping[int, list[dict[str, Any]]], *, images: bool = True) -> Outputs:
    """Standard error is left out: it holds warnings and progress bars."""
    outputs: Outputs = {}
    for number, items in cells.items():
        printed = "".join(_joined(i.get("text")) for i in items if i.get("name") == "stdout")
        shown = [_shown(item["data"], images) for item in items if isinstance(item.get("data"), dict)]
        if content := b"\n".join(filter(None, [_steady_stream(printed), *shown])):
            outputs[Key("cell", path, number)] = output_of(content)
    return outputs


def _joined(value: Any) -> str:
    return "".join(map(str, value)) if isinstance(value, list) else str(value or "")


def _steady_stream(text: str) -> bytes:
    """As a terminal would leave it: a progress bar keeps only its last state."""
    lines = (re.split(r"[\r\x08]", line.rstrip("\r\x08"))[-1].rstrip() for line in plain(text).split("\n"))
    return steady_text("\n".join(lines).strip("\n").encode(errors="replace"))


def _shown(bundle: dict[str, Any], images: bool) -> bytes:
    if any("jupyter.widget" in kind for kind in bundle):
        return b""
    if not images:
        is_image = any(kind.startswith("image/") for kind in bundle)
        return b"<image>" if is_image else _steady_stream(_joined(bundle.get("text/plain")))
    parts = []
    for kind, value in sorted(bundle.items(), key=lambda item: (item[0] != "text/plain", item[0])):
        if kind in _IMAGES:
            with suppress(ValueError):
                digest = hashlib.sha256(steady(base64.b64decode(_joined(value)))).hexdigest()
                parts.append(f"<image {digest[:16]}>".encode())
        else:
            parts.append(_steady_stream(json.dumps(value) if isinstance(value, dict) else _joined(value)))
    return b"\n".join(parts)


def differences(
    expected: Outputs, found: Outputs, against: Literal["rerun", "saved"]
) -> dict[Key, Difference]:
    changed = {}
    for key in sorted(expected.keys() | found.keys()):
        old, new = expected.get(key), found.get(key)
        if not old or not new or old.digest != new.digest:
            before, after = _first_change(old, new)
            changed[key] = Difference(
                against=against,
                kind=key.kind,
                path=key.path,
                cell=key.cell or None,
                expected=before,
                found=after,
            )
    return changed


def _first_change(old: Output | None, new: Output | None) -> tuple[str, str]:
    if old and new and old.text is not None and new.text is not None:
        for before, after in zip_longest(old.text.split("\n"), new.text.split("\n"), fillvalue=""):
            if before != after:
                same = sum(
                    1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(before, after, strict=False))
                )
                start = max(same - 40, 0)
                lead = "…" if start else ""
                return lead + before[start : start + 120], lead + after[start : start + 120]
    return _summary(old, new is None), _summary(new, old is None)


def _summary(output: Output | None, alone: bool) -> str:
    if not output:
        return "(nothing)"
    return (
        output.text.partition("\n")[0][:120] if alone and output.text else f"(SHA-256 {output.digest[:12]}…)"
    )
