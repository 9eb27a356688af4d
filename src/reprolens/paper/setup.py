"""`hyperparameters` and `training`: the values and steps given, and the usual ones missing."""

import re
from collections import Counter, defaultdict
from itertools import islice

from reprolens.model.paper import Criterion, Detail
from reprolens.paper.cues import NUMBER, TOKEN, Hit, knowledge, lexicon, word_list, words_of
from reprolens.paper.reading import Passage, Reading, quotes
from reprolens.paper.table_settings import settings_in

ENOUGH_VALUES = 3
_MOST_LISTED = 40
_VALUE = re.compile(
    r"\d+(?:[.,]\d+)*(?:\s?[eE]\s?[-−–]\s?\d+"
    r"|\s?[×x·*]\s?10\s?\^?\s?[-−–]?\s?\d+|(?<=10)\s?\^?\s?[-−–]\s?\d+|\s?%|[kKM]\b)?"
)
_DEGREES = re.compile(r" ?(?:[°◦]|degrees|K\b)")
_ASSIGNMENT = re.compile(
    # In some PDFs a Greek letter comes out as another sign.
    r"(\b(?!(?:is|are|was|were|be|set|fixed|equal|it|up|of|we)\b)[^\W\d]\w{0,15}|[^\w\x00-\x7f]),? ?"
    r"(?:=|∈ ?[{\[]|(?:(?:is|was|are|were) )?(?:set |fixed |chosen )?(?:equal )?(?:to be|to|at|as)(?= )"
    r"|(?<=\w{5} )of)"
    rf" ?({_VALUE.pattern})"
)


class Setup:
    def __init__(self, reading: Reading) -> None:
        self.values: dict[tuple[str, str], Passage] = {}
        """By name and value."""
        self.symbols: dict[tuple[str, str], Passage] = {}
        self.cues: dict[str, list[Passage]] = defaultdict(list)
        self.steps: dict[str, list[Passage]] = defaultdict(list)
        self.tried = any(passage.part == "experiments" for passage in reading.passages)
        # In a short text there are no headings to say where the experiments are.
        sectioned = len(reading.headings) >= 3 or len(reading.passages) > 100
        for passage in reading.own_work:
            hits = lexicon("setup").find(passage.words)
            if passage.part == "theory" or ("formal" in hits and passage.part != "experiments"):
                continue
            if "others" in hits:
                continue
            practical = passage.part == "experiments" or "experiment" in hits or not sectioned
            if "denied" in hits:
                hits.pop("tuned", None)
            for cue in hits:
                if practical or cue in ("neural", "listed") or "we" in passage.words:
                    self.cues[cue].append(passage)
            if NUMBER in passage.words or not word_list("setup", "spelled").isdisjoint(passage.words):
                self._note_values(passage, practical)
                if "assigned" in hits and (
                    practical
                    or passage.part == "results"
                    or "chosen" in hits
                    or ("caption" in hits and self.tried)
                ):
                    self._note_symbols(passage, "deliberate" in hits)
            for step in lexicon("setup", "training").find(passage.words):
                if practical or "we" in passage.words or (step != "data splits" and "formal" not in hits):
                    self.steps[step].append(passage)
        for table in reading.paper.tables:
            for name, value, row in settings_in(table):
                self.values.setdefault((name, value), Passage(row, words_of(row.text), "experiments", None))

    def _note_symbols(self, passage: Passage, deliberate: bool) -> None:
        for found in _ASSIGNMENT.finditer(passage.sentence.text):
            symbol, value = found.groups()
            if not (deliberate or "=" in found[0] or "∈" in found[0]):
                continue
            # Sums and loops start at 0 or 1, and set nothing.
            if symbol not in ("i", "j") and (deliberate or value not in ("0", "1")):
                self.symbols.setdefault((symbol, value), passage)

    def _note_values(self, passage: Passage, practical: bool) -> None:
        words, joining = passage.words, word_list("setup", "joining")
        spelled = word_list("setup", "spelled")
        named = sorted(
            (hit, name) for name, hits in lexicon("setup", "named").find(words).items() for hit in hits
        )
        taken = set()
        if "respectively" in words and len(named) > 1:
            values = [at for at in range(named[-1][0].end, len(words)) if words[at] == NUMBER]
            if len(values) == len(named):
                for (_, name), at in zip(named, values, strict=True):
                    self._note(name, passage, at, practical)
                return
        for hit, name in named:
            at = next((i for i in range(hit.end, min(hit.end + 7, len(words))) if words[i] not in joining), 0)
            if at and words[at] == NUMBER:
                taken.add(at)
                self._note(name, passage, at, practical)
        for name, hits in lexicon("setup", "counted").find(words).items():
            for hit in hits:
                at = next(i for i in range(*hit) if words[i] == NUMBER or words[i] in spelled)
                if at not in taken:  # In 'depth 6, learning rate 0.1' the 6 is no learning rate.
                    self._note(name, passage, at, practical, hit)

    def _note(self, name: str, passage: Passage, at: int, practical: bool, unit: Hit | None = None) -> None:
        text = passage.sentence.text
        # Words and numbers are counted apart from addresses, which hold both.
        for address in passage.sentence.links:
            text = text.replace(address, "URL")
        token = next(islice(TOKEN.finditer(text), at, None), None)
        if not token or text[token.start() - 1] in "[(" or (unit and text[token.start() - 1] in ":_"):
            return
        value = _VALUE.match(text, token.start()) or token
        if _DEGREES.match(text, value.end()):
            return
        if not practical and (name in ("threshold", "temperature") or value[0] in ("0", "1")):
            return
        if value[0] == "0" and (unit or name in ("threshold", "training length")):
            return
        counted = [word for word in passage.words[at + 1 : unit.end] if len(word) > 1] if unit else []
        point = "0." if text[: token.start()].endswith((" .", "=.")) else ""
        shown = " ".join([point + value[0], *([] if " ".join(counted) == name else counted)])
        self.values.setdefault((name, shown), passage)

    def hyperparameters(self) -> Criterion:
        stated = {id(passage) for passage in self.values.values()}
        symbols = {key: passage for key, passage in self.symbols.items() if id(passage) not in stated}
        values = self.values | symbols
        tuned, pointed = self.cues["tuned"], self.cues["defaults"] + self.cues["listed"]
        found = [Detail(name, value, p.sentence.place.page) for (name, value), p in values.items()]
        found += [Detail("how they were chosen", "", p.sentence.place.page) for p in tuned[:1]]
        named = {name for name, _ in self.values}
        usual = (
            knowledge("setup")["usual"]["neural"]
            if len(self.cues["neural"]) > 1 or "learning rate" in named
            else []
        )
        missing = [name for name in usual if name not in named] + ([] if tuned else ["how they were chosen"])
        deliberate = {
            name for (name, _), p in symbols.items() if not word_list("setup", "set").isdisjoint(p.words)
        }
        count = len(named) + len(deliberate)
        if not self.cues["experiment"] and not self.tried and not named:
            values, tuned, pointed, found, count = {}, [], [], [], 0
        if count >= ENOUGH_VALUES or (
            tuned and (values or not set(map(id, self.cues["all"])).isdisjoint(map(id, tuned)))
        ):
            level, reason = (
                2,
                "The paper says how the values were chosen." if tuned else "Several values are given.",
            )
        elif values or tuned or pointed:
            level, reason = (
                1,
                "Some values are given." if values else "They are discussed, but no value is given.",
            )
        else:
            level, reason = 0, "No hyperparameter values were found."
        richness = Counter(id(passage) for passage in self.values.values())
        richest = sorted(values.values(), key=lambda p: p.obscurity - 2 * min(richness[id(p)], 3))
        evidence = quotes([*richest[:6], *tuned[:2], *pointed, *richest])
        return Criterion(
            level, 2, evidence, reason, found=tuple(found[:_MOST_LISTED]), missing=tuple(missing)
        )

    def training(self) -> Criterion:
        steps = {step: passages for step, passages in self.steps.items() if passages}
        procedure = {"optimiser", "training procedure", "stopping rule", "loss"} & set(steps)
        pillars = ("data splits" in steps) + ("preprocessing" in steps) + bool(procedure)
        if pillars == 3 or (pillars == 2 and procedure and len(steps) >= 3):
            level, reason = 2, "The handling of the data and the procedure are both described."
        elif pillars:
            level, reason = 1, "Training is described in part."
        else:
            level, reason = 0, "No splits, preprocessing or training procedure were found."
        order = [step for step in knowledge("setup")["training"] if step in steps]
        best = [min(steps[step], key=lambda p: p.obscurity) for step in order]
        found = tuple(Detail(step, "", p.sentence.place.page) for step, p in zip(order, best, strict=True))
        missing = tuple(step for step in knowledge("setup")["usual"]["training"] if step not in steps)
        evidence = quotes(sorted(best, key=lambda p: p.obscurity))
        return Criterion(level, 2, evidence, reason, found=found, missing=missing)
