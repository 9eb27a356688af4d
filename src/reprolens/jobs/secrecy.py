"""The one place where secrets are taken out of a result. Every job passes its record through it."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from reprolens.facts.artifact import Facts
from reprolens.readers.literals.hiding import (
    WORD_BREAK,
    credentials_in,
    hide_credentials,
    hider_of,
    secrets_in,
)

# These hold reprolens's own vocabulary, which a short password could happen to be part of.
_OWN_WORDS = frozenset(
    {"rule", "mode", "status", "kind", "confidence", "category", "metric", "tool", "rubric", "verdict"}
)


def without_secrets[T](result: T, facts: Facts | None = None) -> T:
    """`result` without any secret that the artifact holds or that the result itself shows, in any field."""
    texts: list[str] = []
    _change_texts(result, lambda text: texts.append(text) or text)  # type: ignore[func-returns-value]
    shown = "\n".join(texts)
    hider = hider_of(frozenset([*secrets_in(shown), *(_held_by(facts) if facts else ())]))
    if not any(hider.found_in(shown)) and not credentials_in(shown):
        return result
    hidden: T = _change_texts(result, lambda text: hide_credentials(hider.hide(text)))
    return hidden


def _held_by(facts: Facts) -> Iterator[str]:
    """A program may print what it was given with nothing around it that marks it as a secret."""
    yield from (secret.value for script in facts.scripts for secret in script.secrets)
    yield from (secret.value for secret in facts.project.secrets)
    lines = [block.text for block in facts.project.readme.blocks]
    lines += [WORD_BREAK.join(command.words) for script in facts.scripts for command in script.commands]
    yield from secrets_in("\n".join(lines))


def _change_texts(value: Any, change: Callable[[str], str]) -> Any:
    """`value` with each text in it changed. It is the same object where nothing changes."""
    if isinstance(value, str):
        return change(value)
    if isinstance(value, Struct):
        fields = ((name, getattr(value, name)) for name in value.__struct_fields__ if name not in _OWN_WORDS)
        changed = {name: new for name, old in fields if (new := _change_texts(old, change)) is not old}
        return replace(value, **changed) if changed else value
    if isinstance(value, dict):
        return {_change_texts(key, change): _change_texts(item, change) for key, item in value.items()}
    if isinstance(value, tuple | list) and value:
        # These may be a command's words, in which `--password` marks the next one.
        if all(isinstance(item, str) for item in value):
            words = change(WORD_BREAK.join(value)).split(WORD_BREAK)
            if len(words) == len(value):
                return type(value)(words)
        return type(value)(_change_texts(item, change) for item in value)
    return value
