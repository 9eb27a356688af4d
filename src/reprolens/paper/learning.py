"""Whether a paper trains a model at all. If it does not, `training` and `model` do not apply to it."""

from reprolens.model.paper import Criterion
from reprolens.paper.cues import lexicon
from reprolens.paper.reading import Passage, Reading, quotes

_FULL_PAPER = 40
"""Sentences. In a shorter text, silence about training shows nothing."""
_MENTIONS_PER_SENTENCE = 0.02
"""A paper that speaks of training more often than this is taken to train a model."""


def untrained(reading: Reading) -> Criterion | None:
    """`training` as n/a. A wrong n/a raises a score, so any sign of training rules it out."""
    found: dict[str, list[Passage]] = {"trains": [], "learning": [], "denied": [], "other_work": []}
    for passage in reading.own_work:
        hits = lexicon("setup", "learning").find(passage.words)
        for cue in ["denied"] if "denied" in hits else hits:
            found[cue].append(passage)
    count = len(reading.own_work)
    if found["trains"] or (len(found["learning"]) > _MENTIONS_PER_SENTENCE * count and not found["denied"]):
        return None
    signs = [*found["denied"], *sorted(found["other_work"], key=lambda passage: passage.obscurity)]
    if not signs and count < _FULL_PAPER:
        return None
    reason = "The paper seems to train no model."
    return Criterion(None, 2, quotes(signs[:2]), reason, proposal=True, not_applicable=True)
