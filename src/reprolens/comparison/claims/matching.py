"""Decides whether a run confirms or contradicts each statement.

A match counts only where chance is ruled out: by its labels, by its digits, or by the many other
numbers of its table that match in the same output.
"""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from math import comb, log
from statistics import fmean, stdev
from typing import NamedTuple

from reprolens.comparison.claims.labelling import (
    Seen,
    Source,
    has_its_names,
    is_another,
    is_labelled,
    telling_labels,
)
from reprolens.comparison.claims.statements import Statement
from reprolens.comparison.claims.terms import (
    Terms,
    is_named,
    is_quoted,
    label_terms,
    terms,
    vocabulary,
)
from reprolens.comparison.numbers import Tolerance, last_place, needed_digits, significant_digits
from reprolens.model.results import Claim, ClaimStatus

_BY_DIGITS, _BY_LABEL, _BY_COMPANY = 3e-4, 0.02, 0.25
"""The most that a match may owe to chance: alone, with a word in common, and among others of its table."""
_TOGETHER = 3e-4
_NEIGHBOURHOOD = 0.2

_MAX_EQUAL, _MAX_RIVALS = 60, 2000


_SCOPES: tuple[Callable[[Seen], object], ...] = (
    lambda seen: (seen.source.name, seen.sighting.place),
    lambda seen: seen.source.name,
    lambda seen: seen.source.step,
)


class _Match(NamedTuple):
    seen: Seen
    chance: float


class Matcher:
    def __init__(
        self, sources: Sequence[Source], tolerance: Tolerance, echoed: Callable[[Statement, Seen], str]
    ) -> None:
        """`echoed` names the shipped file from which a number may only have been repeated."""
        self._tolerance, self._echoed = tolerance, echoed
        self._in_order = [
            seen
            for source in sources
            for item in source.sightings
            if _is_ordinary((seen := Seen(float(item.text), item, source)).value) and not is_quoted(item.name)
        ]
        self._by_value = sorted(self._in_order, key=lambda seen: seen.value)
        self._values = [seen.value for seen in self._by_value]
        self._distinct = sorted(set(self._values))
        self._shared: dict[Terms, tuple[list[Seen], list[float]]] = {}
        self._by_term: dict[str, list[Seen]] = defaultdict(list)
        for seen in self._in_order:
            for term in seen.near:
                self._by_term[term].append(seen)

    def claims(self, statements: Sequence[Statement]) -> list[Claim]:
        groups: dict[tuple[str, int], list[Statement]] = defaultdict(list)
        statements = [item for item in statements if _is_ordinary(float(item.number))]
        for statement in statements:
            groups[statement.path, statement.group].append(statement)
        confirmed: dict[Statement, Seen] = {}
        for group in groups.values():
            confirmed |= self._confirm(group)
        others = self._other_values(statements, confirmed)
        claims = []
        for statement in statements:
            if seen := confirmed.get(statement):
                echo = self._echoed(statement, seen)
                said = f"The run only repeats it from {echo}." if echo else ""
                claim = _claim(statement, "not_found" if echo else "confirmed", None if echo else seen, said)
            else:
                claim = self._judge_other_value(statement, others[statement])
            if statement.certain or claim.status != "not_found":
                claims.append(claim)
        return claims

    def _confirm(self, group: list[Statement]) -> dict[Statement, Seen]:
        confirmed = {}
        labels = {
            side: telling_labels({getattr(other, side) for other in group}) for side in ("row", "column")
        }
        candidates = {statement: self._candidates(statement, labels) for statement in group}
        for statement, matches in candidates.items():
            if sure := list(islice((match.seen for match in matches if self._is_sure(statement, match)), 10)):
                confirmed[statement] = min(sure, key=lambda seen: bool(self._echoed(statement, seen)))
        parts = [group]
        for side in ("row", "column") if group[0].in_table else ():
            by_label = defaultdict(list)
            for statement in group:
                by_label[getattr(statement, side)].append(statement)
            parts += [part for part in by_label.values() if 1 < len(part) < len(group)]
        for part in parts:
            for scope in range(len(_SCOPES)) if any(statement not in confirmed for statement in part) else ():
                confirmed = self._in_company({s: candidates[s] for s in part}, scope) | confirmed
        return confirmed

    def _in_company(self, candidates: dict[Statement, list[_Match]], scope: int) -> dict[Statement, Seen]:
        """Those that match in one line, output or step, if so many could not do that by chance."""
        together: dict[object, dict[Statement, Seen]] = defaultdict(dict)
        for statement, matches in candidates.items():
            for match in matches:
                together[_SCOPES[scope](match.seen)].setdefault(statement, match.seen)
        confirmed: dict[Statement, Seen] = {}
        for key, found in sorted(together.items(), key=lambda item: -len(item[1]))[:10]:
            if len(found) < 2:
                break
            chances = {s: self._chance(s, self._scopes[scope][key]) * _roundness(s, found[s]) for s in found}
            found = {s: seen for s, seen in found.items() if chances[s] < _BY_COMPANY}
            distinct = {seen.value: chances[s] for s, seen in found.items()}
            ways = log(comb(len(candidates), len(distinct)) * len(self._scopes[scope]))
            if len(distinct) > 1 and ways + sum(map(log, distinct.values())) < log(_TOGETHER):
                confirmed = found | confirmed
        return confirmed

    @cached_property
    def _scopes(self) -> list[dict[object, list[float]]]:
        """For each kind of scope, the distinct values of each one, sorted."""
        found: list[dict[object, list[float]]] = [defaultdict(list) for _ in _SCOPES]
        for seen in self._by_value:
            for key, scopes in zip(_SCOPES, found, strict=True):
                if (values := scopes[key(seen)])[-1:] != [seen.value]:
                    values.append(seen.value)
        return found

    def _candidates(self, statement: Statement, labels: dict[str, list[str]]) -> list[_Match]:
        """Equal values that are not labelled as something else."""
        matches = []
        chance = self._chance(statement, self._distinct)
        for scale in _scales(statement):
            value, slack = float(statement.number) * scale, self._slack(statement) * scale
            equal = self._by_value[
                bisect_left(self._values, value - slack) : bisect_right(self._values, value + slack)
            ]
            matches += [
                _Match(seen, chance * _roundness(statement, seen))
                for seen in equal[-_MAX_EQUAL:]
                if not is_another(statement, seen, labels)
            ]
        return matches

    def _slack(self, statement: Statement) -> float:
        allowed = max(self._tolerance.absolute, self._tolerance.relative * abs(float(statement.number)))
        return max(0.500001 * last_place(statement.number), allowed)

    def _chance(self, statement: Statement, values: Sequence[float]) -> float:
        """How many of these sorted values would match by chance, going by how dense they lie nearby."""
        number = abs(float(statement.number))
        if not number:
            return 1.0
        width = 2 * self._slack(statement)
        chances = []
        for share in (_NEIGHBOURHOOD, _NEIGHBOURHOOD / 10):
            middles = [float(statement.number) * scale for scale in _scales(statement)]
            near = sum(
                bisect_right(values, m + share * abs(m)) - bisect_left(values, m - share * abs(m))
                for m in middles
            )
            chances.append(
                (max(near, 1) if share == _NEIGHBOURHOOD else near - 1) * width / (2 * share * number)
            )
        return float(max(*chances, 1e-300))

    def _is_sure(self, statement: Statement, match: _Match) -> bool:
        seen = match.seen
        if match.chance < _BY_DIGITS:
            return True
        said = terms(f"{statement.row} {statement.column}" if statement.in_table else statement.context)
        shared = {word for word in said & seen.near if word[0].isalpha() and len(word) > 1}
        shared -= vocabulary("generic")
        if not shared:
            return False
        rivals, values = self._sharing(frozenset(shared))

        if is_labelled(statement, seen):
            if statement.in_table and len(rivals) <= _MAX_RIVALS:
                rivals = [other for other in rivals if is_labelled(statement, other)]
                values = sorted({other.value for other in rivals})
            own = [other.value for other in rivals if other.source is seen.source]
            # Of a series, such as a training log, a paper reports the last value or the best.
            is_outcome = len({*own}) <= 2 or seen.value in (own[-1], max(own), min(own))
            if is_outcome and len({other.source.name for other in rivals}) <= 5:
                digits = significant_digits(statement.number)
                return statement.in_table or digits > 2 or (digits == 2 and has_its_names(statement, seen))
        elif not statement.in_table and len(shared) < 2 and shared.isdisjoint(vocabulary("metrics")):
            return match.chance < _BY_LABEL / 10
        return self._chance(statement, values) * _roundness(statement, seen) < _BY_LABEL

    def _sharing(self, words: Terms) -> tuple[list[Seen], list[float]]:
        """The numbers that have all these words near them, and their distinct values."""
        if words not in self._shared:
            found = [
                seen for seen in min((self._by_term[word] for word in words), key=len) if words <= seen.near
            ]
            self._shared[words] = found, sorted({seen.value for seen in found})
        return self._shared[words]

    def _other_values(
        self, statements: Sequence[Statement], confirmed: dict[Statement, Seen]
    ) -> dict[Statement, list[Seen]]:
        """What the run gave for each unconfirmed statement, unless that may answer to another statement."""
        same = {statement: list(self._same_quantity(statement)) for statement in statements}
        claimed: dict[int, set[float]] = defaultdict(set)
        for statement, found in same.items():
            for seen in found:
                if statement not in confirmed or _agree(seen, confirmed[statement]):
                    claimed[id(seen)].add(float(statement.number))
        taken = {seen.value for seen in confirmed.values()}
        # Two tables may have the same rows and columns, for settings that only their captions tell apart.
        cells = Counter(
            (terms(s.row), terms(s.column)) for s in {(s.row, s.column, s.number): s for s in same}.values()
        )
        same |= {s: [] for s in same if s.in_table and cells[terms(s.row), terms(s.column)] > 1}
        return {
            statement: [seen for seen in found if len(claimed[id(seen)]) == 1 and seen.value not in taken]
            for statement, found in same.items()
        }

    def _judge_other_value(self, statement: Statement, same: list[Seen]) -> Claim:
        """Contradicted only if the run gave this very quantity once, and steadily."""
        number = float(statement.number)
        if not same or statement.rough or not same[0].source.finished:
            return _claim(statement, "not_found")
        seen = max(same, key=lambda seen: significant_digits(seen.sighting.text))
        if not all(_agree(other, seen) for other in same):
            return _claim(statement, "not_found", None, "The run gives several values under this name.")
        scale = min(
            _scales(statement),
            key=lambda scale: abs(log((abs(seen.value) or 1) / (abs(number) * scale or 1))),
        )
        again = [
            float(item.text) / scale
            for rerun in seen.source.reruns
            for item in rerun
            if (item.place, item.name) == (seen.sighting.place, seen.sighting.name)
        ]
        ours = [seen.value / scale, *again]
        gap, spread = abs(number - fmean(ours)), stdev(ours) if again else 0.0
        if gap <= 3 * spread:
            return _claim(statement, "confirmed", seen, "It lies within the spread of our own reruns.")
        if number and seen.value and not 0.01 < abs(ours[0] / number) < 100:
            return _claim(
                statement, "not_found", None, "The run's value is of another size: perhaps another unit."
            )
        rounding = max(last_place(statement.number), 0.51 * last_place(seen.sighting.text) / scale)
        if gap <= max(rounding, 2 * statement.spread, 10 * spread):
            return _claim(
                statement, "not_found", seen, "The run's value is near it, but too far to confirm it."
            )
        return _claim(statement, "contradicted", seen)

    def _same_quantity(self, statement: Statement) -> Iterator[Seen]:
        named = terms(f"{statement.row} {statement.column}") - vocabulary("generic")
        if not any(word[0].isalpha() and len(word) > 1 for word in named):
            return
        said = label_terms(f"{statement.row} {statement.column}") | label_terms(statement.context)
        few = [found for word in named if len(found := self._by_term.get(word, [])) <= _MAX_RIVALS]
        for seen in {id(seen.sighting): seen for found in few for seen in found}.values():
            own = f"{seen.sighting.name} {seen.sighting.row}"
            others = (
                terms(own) - vocabulary("metrics")
                if seen.sighting.name not in seen.sighting.row
                else terms(own)
            )
            unknown = " ".join(sorted((others | terms(seen.sighting.name)) - said))
            if (
                is_labelled(statement, seen)
                and (
                    is_named(own, said)
                    or is_named(unknown, frozenset())
                    or is_named(own, said | {"0", "1", "2"})
                )
                and has_its_names(statement, seen)
            ):
                yield seen


def _agree(one: Seen, other: Seen) -> bool:
    return abs(one.value - other.value) <= 0.51 * max(last_place(seen.sighting.text) for seen in (one, other))


def _is_ordinary(value: float) -> bool:
    """Its square and its ratio to another are numbers too."""
    return not value or 1e-150 < abs(value) < 1e150


def _scales(statement: Statement) -> tuple[float, ...]:
    """81.4 may be the 0.814 of a program, and 0.814 its 81.4."""
    number = abs(float(statement.number))
    if statement.percent or (1 < number <= 100 and (statement.certain or "." in statement.number)):
        return 1, 0.01
    return (1, 100) if number <= 1 else (1,)


def _roundness(statement: Statement, seen: Seen) -> int:
    """A figure that is exactly round, such as 0.50, comes up far more often than its digits suggest."""
    return int(10 ** min(max(0, significant_digits(statement.number) - needed_digits(seen.value)), 6))


def _claim(statement: Statement, status: ClaimStatus, seen: Seen | None = None, detail: str = "") -> Claim:
    return Claim(
        value=statement.value,
        quote=statement.quote,
        status=status,
        source=seen.source.name + seen.sighting.place if seen else None,
        path=statement.path,
        page=statement.page,
        line=statement.line,
        exhibit=statement.exhibit,
        found=seen.sighting.text if seen else None,
        detail=detail,
    )
