"""Keeps the secrets that readers found out of every result."""

from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from reprolens.facts.artifact import Facts
from reprolens.readers.literals.hiding import Hider

T = TypeVar("T")
HIDDEN = "[hidden]"
# These hold reprolens's own vocabulary, which a short password could happen to be part of.
_OWN_WORDS = frozenset(
    {"rule", "mode", "status", "kind", "confidence", "category", "metric", "tool", "rubric"}
)


def without_secrets[T](result: T, facts: Facts) -> T:
    """`result` with each detected secret hidden, wherever an excerpt, a path or a log repeats it."""
    secrets = [secret.value for script in facts.scripts for secret in script.secrets]
    secrets += [secret.value for secret in facts.project.secrets]
    hidden: T = _hide(result, Hider(secrets, HIDDEN)) if secrets else result
    return hidden


def _hide(value: Any, hider: Hider) -> Any:
    if isinstance(value, str):
        value = hider.hide(value)
    elif isinstance(value, tuple | list):
        value = type(value)(_hide(item, hider) for item in value)
    elif isinstance(value, dict):
        value = {key: _hide(item, hider) for key, item in value.items()}
    elif isinstance(value, Struct):
        names = [name for name in value.__struct_fields__ if name not in _OWN_WORDS]
        value = replace(value, **{name: _hide(getattr(value, name), hider) for name in names})
    return value
