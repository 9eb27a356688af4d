"""Sorts a file's string literals into the facts that they are."""

from functools import lru_cache

from msgspec import Struct

from reprolens.facts.code import Mention, Secret
from reprolens.model.location import Location
from reprolens.readers.literals.addresses import MAX_NAME, file_kind, urls_in
from reprolens.readers.literals.paths import machine_path
from reprolens.readers.literals.secrets import MIN_PASSWORD, is_secret_name, secrets_of


def may_matter(text: str, name: str = "") -> bool:
    """False for most literals, at almost no cost."""
    return (
        len(text) > 15
        or "/" in text
        or "." in text
        or "\\" in text
        or (len(text) >= MIN_PASSWORD and name != "" and is_secret_name(name))
    )


class Meaning(Struct, frozen=True, gc=False):
    secrets: list[tuple[str, str]]
    urls: list[str]
    file_name: str | None
    machine_path: str | None


def meaning_of(text: str, name: str = "") -> Meaning | None:
    """None for a literal that tells nothing."""
    if not may_matter(text, name):
        return None
    return (_remembered if len(text) <= MAX_NAME else _meaning)(text, name)


def _meaning(text: str, name: str) -> Meaning | None:
    found = (secrets_of(text, name), urls_in(text), text if file_kind(text) else None, machine_path(text))
    return Meaning(*found) if any(found) else None


_remembered = lru_cache(maxsize=8192)(_meaning)  # A project's files repeat one another's paths.


class Literals:
    """The lists are named as the fields of Script."""

    def __init__(self) -> None:
        self.machine_paths: list[Mention] = []
        self.urls: list[Mention] = []
        self.file_names: list[Mention] = []
        self.secrets: list[Secret] = []

    def add(self, text: str, at: Location, name: str = "") -> None:
        """Take one literal of live code. `name` is the variable, key or parameter that receives it."""
        if meaning := meaning_of(text, name):
            self.record(meaning, at)

    def record(self, meaning: Meaning, at: Location) -> None:
        for secret_name, value in meaning.secrets:
            self.secrets.append(Secret(secret_name, value, at))
        for url in meaning.urls:
            self.urls.append(Mention(url, at))
        if meaning.file_name:
            self.file_names.append(Mention(meaning.file_name, at))
        if meaning.machine_path:
            self.machine_paths.append(Mention(meaning.machine_path, at))
