"""What a notebook's cell showed."""

import base64
import json
from contextlib import suppress
from typing import Any

from msgspec import Struct

from reprolens.comparison.normalise import as_left_on_screen


class Shown(Struct, frozen=True):
    text: str
    """What it printed, and the plain form of each value. Standard error holds only warnings and progress."""
    pictures: tuple[tuple[str, bytes], ...]
    """Each with the suffix that a file of it would have."""
    rich: str
    """HTML, JSON and the like."""


def shown_by(outputs: list[dict[str, Any]]) -> Shown:
    printed = "".join(_joined(item.get("text")) for item in outputs if item.get("name") == "stdout")
    texts, rich = [printed.strip("\n")], []
    pictures: list[tuple[str, bytes]] = []
    for bundle in (item["data"] for item in outputs if isinstance(item.get("data"), dict)):
        if any("jupyter.widget" in kind for kind in bundle):
            continue
        if kind := next((kind for kind in ("image/png", "image/jpeg") if kind in bundle), None):
            with suppress(ValueError):
                pictures.append((kind.removeprefix("image/"), base64.b64decode(_joined(bundle[kind]))))
        elif "image/svg+xml" in bundle:
            pictures.append(("svg", _joined(bundle["image/svg+xml"]).encode(errors="replace")))
        else:
            texts.append(_joined(bundle.get("text/plain")))
            rich += [_joined(value) for kind, value in sorted(bundle.items()) if kind != "text/plain"]
    return Shown(as_left_on_screen("\n".join(filter(None, texts))).rstrip(), tuple(pictures), "\n".join(rich))


def _joined(value: Any) -> str:
    if isinstance(value, dict):
        return json.dumps(value)
    return "".join(map(str, value)) if isinstance(value, list) else str(value or "")
