"""Finds shipped data that may identify people. It is advice, and changes no score."""

from collections.abc import Iterable

from reprolens.checks.personal_data.identifiers import identifiers_in
from reprolens.checks.personal_data.samples import SUFFIXES, Sampler
from reprolens.errors import UnreadableError
from reprolens.model.location import Unread
from reprolens.model.personal_data import PersonalColumn
from reprolens.sources.listing import Listing


def find_personal_data(
    listing: Listing, paths: Iterable[str]
) -> tuple[tuple[PersonalColumn, ...], tuple[Unread, ...]]:
    """The columns that look like direct identifiers, and the data files that could not be searched."""
    found: list[PersonalColumn] = []
    unread = []
    sampler = Sampler(listing)
    for path in paths:
        if not path.lower().endswith(SUFFIXES) or path in listing.hollow:
            continue
        try:
            for columns in sampler.tables(path):
                found += (PersonalColumn(path, name, kind) for name, kind in identifiers_in(columns))
        except Exception as error:
            # A reader's own message may quote a value.
            reason = error if isinstance(error, UnreadableError) else "damaged, or in another format"
            unread.append(Unread(path, f"not searched for personal data: {reason}"))
    return tuple(dict.fromkeys(found)), tuple(unread)
