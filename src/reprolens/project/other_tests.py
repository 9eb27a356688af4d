"""Tests in languages whose source is not otherwise read, such as C++, Fortran, Java and Perl."""

from itertools import islice

from reprolens.knowledge.vocabulary import words
from reprolens.project.layout import Layout, is_in
from reprolens.project.terms import name_phrase
from reprolens.readers.paths import stem_of

MAX_OPENED = 30
MAX_LISTED = 3
HEAD_BYTES = 20_000


def other_tests(layout: Layout) -> tuple[str, ...]:
    files = layout.files
    paths = files.with_suffix(*sorted(words("layout", "other_test_suffixes")))
    named = (path for path in paths if path.endswith((".t", ".bats", ".pf")) or _is_named_as_test(path))

    def holds_tests(path: str) -> bool:
        head = files.head(path, HEAD_BYTES)
        return any(mark.encode() in head for mark in words("layout", "test_marks"))

    return tuple(
        islice((path for path in islice(named, MAX_OPENED) if files.attempt(path, holds_tests)), MAX_LISTED)
    )


def _is_named_as_test(path: str) -> bool:
    if "est" not in path:
        return False
    return is_in(path, "tests") or not {"test", "tests"}.isdisjoint(name_phrase(stem_of(path)).tokens)
