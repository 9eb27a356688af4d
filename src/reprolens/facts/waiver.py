"""A finding that the author has waived."""

from fnmatch import fnmatchcase
from typing import Annotated

from msgspec import Meta, Struct

Pattern = Annotated[str, Meta(min_length=1, max_length=500)]


class Waiver(Struct, frozen=True, forbid_unknown_fields=True):
    rule: str
    reason: Annotated[str, Meta(pattern=r"\S", max_length=2_000)]
    subject: Pattern = "*"
    path: Pattern = "*"

    def covers(self, rule: str, subject: str, path: str) -> bool:
        in_folder = path.startswith(self.path.removeprefix("./").rstrip("/") + "/")
        is_subject = subject == self.subject or fnmatchcase(subject, self.subject)
        is_path = in_folder or path == self.path or fnmatchcase(path, self.path.removeprefix("./"))
        return rule == self.rule and is_subject and is_path
