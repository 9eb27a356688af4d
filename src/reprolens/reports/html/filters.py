"""How numbers and users' text are written on a page."""

import os
import re
from collections.abc import Iterable

from markupsafe import Markup

from reprolens.text import printable

_QUOTED = re.compile(r"(`[^`]+`)")


def figure(value: float | None, digits: int = 0) -> str:
    """'1,234.5', with a true minus sign, and a dash for no value."""
    return "–" if value is None else f"{value:z,.{digits}f}".replace("-", "−")


def share(value: float) -> str:
    """A percentage that is 0% or 100% only when it is exactly so."""
    return "<1%" if 0 < value <= 0.005 else ">99%" if 0.995 <= value < 1 else f"{value:.0%}"


def words(name: str) -> str:
    """'not_ready' as 'Not ready'."""
    return name[:1].upper() + name[1:].replace("_", " ")


def shared_folder(sources: Iterable[str | None]) -> str:
    """Where most absolute paths lie. Pages leave it out, as it helps no reader and may name the sender."""
    by_top: dict[str, list[str]] = {}
    for path in sources:
        if path and os.path.isabs(path):
            folder = os.path.dirname(path.rstrip(os.sep))
            by_top.setdefault("".join(folder.split(os.sep, 2)[:2]), []).append(folder)
    most: list[str] = max(by_top.values(), key=len, default=[])
    shared = os.path.commonpath(most) if most else ""
    return shared + os.sep if len(shared) > 1 else ""


def without_folder(source: str | None) -> str | None:
    return source and source.removeprefix(shared_folder([source]))


def one_line(text: str) -> str:
    """Escaping stops markup, but not the characters that reorder or hide what is shown."""
    return text if text.isprintable() else printable(" ".join(text.splitlines()))


def shown(value: object) -> object:
    if isinstance(value, str) and not isinstance(value, Markup):
        return one_line(value)
    return "" if value is None else value


def lines(text: str) -> Markup:
    return Markup("\n").join(map(printable, text.rstrip().splitlines()))


def marked(text: str, subject: str) -> Markup:
    """An excerpt, with the first whole mention of the thing at fault underlined."""
    found = re.search(rf"(?<!\w){re.escape(subject)}(?!\w)", text) if subject else None
    if not found:
        return lines(text)
    parts = text[: found.start()], found[0], text[found.end() :]
    return Markup("%s<mark>%s</mark>%s") % tuple(map(printable, parts))


def prose(text: str) -> Markup:
    """Advice quotes commands in backticks. They are kept, since a file's name may hold them too."""
    parts = _QUOTED.split(one_line(text))
    return Markup().join(
        Markup("<code>%s</code>") % part if at % 2 else part for at, part in enumerate(parts)
    )
