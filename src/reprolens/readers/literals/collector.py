"""Sorts a file's string literals into the facts that they are."""

from reprolens.readers.facts.code import Mention, Secret
from reprolens.readers.literals.addresses import file_kind, urls_in
from reprolens.readers.literals.paths import machine_path
from reprolens.readers.literals.secrets import MIN_PASSWORD, is_secret_name, secrets_of
from reprolens.results.location import Location


def may_matter(text: str, name: str = "") -> bool:
    """False for most literals, at almost no cost."""
    return (
        len(text) > 15
        or "/" in text
        or "." in text
        or "\\" in text
        or (len(text) >= MIN_PASSWORD and name != "" and is_secret_name(name))
    )


class Literals:
    """The lists are named as the fields of Script."""

    def __init__(self) -> None:
        self.machine_paths: list[Mention] = []
        self.urls: list[Mention] = []
        self.file_names: list[Mention] = []
        self.secrets: list[Secret] = []

    def add(self, text: str, at: Location, name: str = "") -> None:
        """Take one literal of live code. `name` is the variable, key or parameter that receives it."""
        if not may_matter(text, name):
            return
        for secret_name, value in secrets_of(text, name):
            self.secrets.append(Secret(secret_name, value, at))
        if "://" in text:
            self.urls += [Mention(url, at) for url in urls_in(text)]
        elif file_kind(text):
            self.file_names.append(Mention(text, at))
        if path := machine_path(text):
            self.machine_paths.append(Mention(path, at))
