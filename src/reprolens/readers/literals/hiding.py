"""Takes secrets out of text.

More is hidden than is reported as a leak: a weak password is still somebody's password.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from urllib.parse import unquote

from reprolens.knowledge.vocabulary import table
from reprolens.readers.literals.addresses import file_kind
from reprolens.readers.literals.secrets import MIN_PASSWORD, config_secrets, is_scrambled, kind_of_name

HIDDEN = "[redacted]"
WORD_BREAK = "\x1f"
"""Joins the words of a command, so that an option and its value can be seen together."""
_MIN_KEY = 8
_FEW = 200
"""Up to this many secrets, one search for each is quicker than a look at every offset."""
_START = 5


class Hider:
    """Replaces known secrets, in a time that does not grow with their number."""

    def __init__(self, secrets: Iterable[str], mark: str = HIDDEN) -> None:
        self._secrets = frozenset(filter(None, secrets))
        self._mark = mark
        self._short = [secret for secret in self._secrets if len(secret) < _START]
        self._lengths: dict[str, set[int]] = defaultdict(set)
        for secret in self._secrets:
            self._lengths[secret[:_START]].add(len(secret))

    def hide(self, text: str) -> str:
        # Longest first, so that hiding one cannot leave a piece of another.
        for secret in sorted(self.found_in(text), key=lambda secret: (-len(secret), secret)):
            text = text.replace(secret, self._mark)
        return text

    def found_in(self, text: str) -> Iterable[str]:
        if len(self._secrets) <= _FEW:
            return filter(text.__contains__, self._secrets)
        pieces = (
            text[offset : offset + length]
            for offset in range(len(text))
            for length in self._lengths.get(text[offset : offset + _START], ())
        )
        return self._secrets.intersection(pieces).union(filter(text.__contains__, self._short))


def redact(text: str, known: Iterable[str] = ()) -> str:
    """`text` without the `known` secrets and without any that can be recognised in it."""
    secrets = [*secrets_in(text), *hider_of(frozenset(known)).found_in(text)] if known else secrets_in(text)
    return hide_credentials(Hider(_spellings(secrets)).hide(text) if secrets else text)


@lru_cache(maxsize=1)
def hider_of(secrets: frozenset[str]) -> Hider:
    return Hider(_spellings(secrets))


def secrets_in(text: str) -> list[str]:
    """The secrets to hide wherever they are repeated. A plain word may mean something else there."""
    given = (text[start:end] for start, end in credentials_in(text))
    distinct = [
        value
        for value in given
        if len(value) >= MIN_PASSWORD and not re.fullmatch(r"[A-Za-z][a-z]{0,11}|[A-Z_]+|\d{1,7}", value)
    ]
    return [*distinct, *(secret.value for secret in config_secrets("", text.replace(WORD_BREAK, " ")))]


def hide_credentials(text: str) -> str:
    for start, end in sorted(credentials_in(text), reverse=True):
        text = text[:start] + HIDDEN + text[end:]
    return text


def credentials_in(text: str) -> list[tuple[int, int]]:
    """Where a command or an address gives a credential. The spans do not overlap."""
    lower = text.lower()
    spans = sorted(
        match.span(match.lastindex or 0)
        for marks, source in _forms()
        if any(mark in lower for mark in marks)
        for match in re.finditer(source, text)
        if _is_credential(match.groupdict().get("name") or "password", match[match.lastindex or 0])
    )
    apart: list[tuple[int, int]] = []
    for start, end in spans:
        if apart and start < apart[-1][1]:
            start, end = apart[-1][0], max(end, apart.pop()[1])
        apart.append((start, end))
    return apart


@cache
def _forms() -> list[tuple[list[str], str]]:
    known = table("secrets")
    return [(marks.split(), form.replace("VALUE", known["value"])) for marks, form in known["forms"].items()]


def _is_credential(name: str, value: str) -> bool:
    kind = kind_of_name(name)
    # A placeholder tells the reader what to type, so it stays.
    if kind is None or value[0] in "<[{$%-" or re.search(r"(?i)\byour|xxx|\*\*\*|\.\.\.|\0", value):
        return False
    if kind == "password":
        return not re.fullmatch(r"[A-Z_]*PASS[A-Z_]*|(?i:true|false|none|null)", value)
    # `--pad-token eos` and `--max-token 512` are settings.
    is_mixed = bool(re.search(r"\d", value) and re.search("[A-Za-z]", value)) or is_scrambled(value)
    return len(value) >= _MIN_KEY and is_mixed and not file_kind(value)


def _spellings(secrets: Iterable[str]) -> Iterator[str]:
    """A program may print a password from an address decoded, and an excerpt may show one line of a key."""
    for secret in secrets:
        yield from (secret, unquote(secret))
        if "\n" in secret:
            yield from (line.strip() for line in secret.split("\n") if line[15:])
