"""Applies an ecosystem's edit of a whole file as edits of lines, which keep its encoding and line ends."""

from collections.abc import Callable, Sequence
from difflib import SequenceMatcher

from reprolens.model.location import Location
from reprolens.repair.draft import Claim, Draft, Edit, Revision


def edited(
    draft: Draft, revision: Revision, path: str, edit: Callable[[str], str], claims: Sequence[Claim] = ()
) -> Revision:
    """The revision stays as it is, without the claims, where the file cannot be edited so."""
    old = draft.lines(revision, Location(path))
    # Blank lines at the end stay there.
    length = max((number for number, line in enumerate(old, 1) if line.strip()), default=0)
    try:
        new = edit("".join(f"{line}\n" for line in old[:length])).splitlines() + old[length:]
    except ValueError, TypeError, AttributeError:  # It does not parse, or a table is something else.
        return revision
    # For each line, and for the end of the file, the lines that stand there afterwards.
    places = [[line] for line in old] + [[]]
    for _, start, end, first, last in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if last - first < end - start:
            return revision
        for offset in range(end - start):
            places[start + offset][-1] = new[first + offset]
        places[end][:0] = new[first + end - start : last]
    edits = [
        Edit(Location(path, None, index + 1), "\n".join(lines))
        for index, lines in enumerate(places)
        if lines != old[index : index + 1]
    ]
    changed = draft.revised(revision, edits)
    if changed.files.get(path) == revision.files.get(path):
        return revision
    return Revision(changed.files, (*changed.claims, *claims), changed.left)
