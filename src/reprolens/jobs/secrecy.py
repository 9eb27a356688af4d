"""Keeps the secrets that readers found out of every result."""

from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from reprolens.readers.facts.artifact import Facts

T = TypeVar("T")
HIDDEN = "[hidden]"
# These hold reprolens's own vocabulary, which a short password could happen to be part of.
_OWN_WORDS = frozenset(
    {"rule", "mode", "status", "kind", "confidence", "category", "metric", "tool", "rubric"}
)


def secret_values(facts: Facts) -> list[str]:
    """Longest first, so that hiding one cannot leave a piece of another."""
    found = {secret.value for script in facts.scripts for secret in script.secrets}
    found |= {secret.value for secret in facts.project.secrets}
    return sorted(filter(None, found), key=lambda value: (-len(value), value))


def without_secrets(result: T, facts: Facts) -> T:
    """`result` with each detected secret hidden, wherever an excerpt, a path or a log repeats it."""
    secrets = secret_values(facts)
    hidden: T = _hide(result, secrets) if secrets else result
    return hidden


def _hide(value: Any, secrets: list[str]) -> Any:
    if isinstance(value, str):
        for secret in secrets:
            value = value.replace(secret, HIDDEN)
    elif isinstance(value, tuple | list):
        value = type(value)(_hide(item, secrets) for item in value)
    elif isinstance(value, dict):
        value = {key: _hide(item, secrets) for key, item in value.items()}
    elif isinstance(value, Struct):
        names = [name for name in value.__struct_fields__ if name not in _OWN_WORDS]
        value = replace(value, **{name: _hide(getattr(value, name), secrets) for name in names})
    return value
