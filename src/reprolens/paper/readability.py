"""`readability`: a proposal from six signals that anyone can check by looking at the paper."""

import re

from reprolens.model.paper import Criterion, Detail
from reprolens.paper.reading import Reading, quote
from reprolens.text import plural

MEAN_WORDS = 26
LONG_SENTENCE = 45
LONG_SHARE = 0.08
FORMULA_SHARE = 0.25
CLEAR, ADEQUATE = 6, 3
_CAPTION = re.compile(r"(Fig(?:ure|\.)|Table|TABLE|Algorithm|Listing) ([\dIVX]+)\b")
_FORMULA = re.compile("[=≤≥∑∈∀∇]")


def _opens_with_a_summary(reading: Reading) -> bool:
    """Whole sentences stand before the first heading, or that heading is 'Summary'."""
    if not reading.headings:
        return False
    front = [p for p in reading.passages if p.part == "abstract" and p.sentence.text.endswith(".")]
    return sum(len(p.words) >= 8 for p in front) >= 2 or reading.headings[0][0].text.lower() == "summary"


def rate_readability(reading: Reading) -> Criterion:
    prose = [p.sentence.text for p in reading.passages if p.sentence.kind == "prose" and p.part != "theory"]
    plain = [text for text in prose if not _FORMULA.search(text)]
    lengths = [count for text in plain if (count := text.count(" ") + 1) >= 5] or [0]
    mean = sum(lengths) / len(lengths)
    long = sum(count > LONG_SENTENCE for count in lengths) / len(lengths)
    formulas = 1 - len(plain) / max(1, len(prose))
    parts = {part for _, named in reading.headings for part in named}
    openings = (sentence.text[:8].lower() for sentence in reading.paper.sentences[:30])
    aids = {caption.groups() for text in prose if (caption := _CAPTION.match(text))}
    signals = {
        "an abstract": ("abstract" in parts or "abstract" in openings or _opens_with_a_summary(reading), ""),
        "an introduction, results and a conclusion under headings": (
            {"introduction", "conclusion"} <= parts and bool({"experiments", "results"} & parts),
            plural(len(reading.headings), "heading"),
        ),
        "two or more figures, tables or algorithms": (len(aids) >= 2, str(len(aids))),
        f"sentences of at most {MEAN_WORDS} words on average": (mean <= MEAN_WORDS, f"{mean:.0f}"),
        f"at most {LONG_SHARE:.0%} of sentences over {LONG_SENTENCE} words": (
            long <= LONG_SHARE,
            f"{long:.0%}",
        ),
        f"formulas in at most {FORMULA_SHARE:.0%} of sentences": (
            formulas <= FORMULA_SHARE,
            f"{formulas:.0%}",
        ),
    }
    found = tuple(Detail(name, value) for name, (met, value) in signals.items() if met)
    missing = tuple(
        f"{name} ({value})" if value else name for name, (met, value) in signals.items() if not met
    )
    landmarks = [heading for heading, named in reading.headings if named & {"introduction", "conclusion"}]
    return Criterion(
        (len(found) >= CLEAR) + (len(found) >= ADEQUATE),
        2,
        tuple(map(quote, landmarks[:2])),
        f"{len(found)} of {len(signals)} signs of a readable paper.",
        proposal=True,
        found=found,
        missing=missing,
    )
