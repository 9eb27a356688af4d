"""Tells a run's own timestamps and durations from the dates and times in its data.

A timestamp is the run's own if it falls within the run. A duration is, if the run lasted that long.
"""

import os
import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from functools import cached_property, lru_cache

from msgspec import Struct

from reprolens.knowledge.vocabulary import words

TIME, DURATION = "<time>", "<duration>"
_DAY, _ZONE_STEP, _SLACK = 86_400, 1800, 2

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}"
_DATE = (
    rf"(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]{{0,6}},? )?"
    rf"(?:\d\d?[ /-]{_MONTH},?[ /-]\d{{4}}|{_MONTH}[ -]{{1,2}}\d\d?(?:,?[ -]\d{{4}})?)"
    r"|\d{4}[-/:_.]\d\d?[-/:_.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d/\d\d/\d\d|20\d\d[01]\d[0-3]\d"
)
_STAMP = re.compile(
    rf"(?<![\d.])(?:(?P<date>{_DATE})(?:(?:[T _,:-]{{0,3}}| at )(?P<clock>\d\d?[:_.-]?\d\d(?:[:_.-]?\d\d)?)"
    r"(?:[.,_]\d{1,9})?(?: ?[AP]M)?(?:Z|[+-]\d\d:?\d\d)?(?:(?: [A-Z]{3,4})? 20\d\d\b)?)?"
    r"|(?<!:)(?P<alone>\d\d?:\d\d:\d\d)(?:[.,]\d{1,9})?(?P<half> ?[AP]M)?)(?!\d)"
)
_UNITS = {"ns": 1e-9, "us": 1e-6, "µs": 1e-6, "μs": 1e-6, "ms": 1e-3, "mil": 1e-3, "mic": 1e-6, "nan": 1e-9}
_UNITS |= {"min": 60, "m": 60, "h": 3600, "hou": 3600}
_AMOUNT = r"\d{1,12}(?:\.\d{1,20})?(?:e-\d\d)?"
_UNIT = r"(?:[nmuµμ]?s|m?secs?|(?:milli|micro|nano)?seconds?|mins?|minutes?|hours?)\b"
_SPAN = re.compile(
    rf"(?<![\w.])(?:\d{{1,4}} ?(?:h|m|mins?|minutes?|hours?),? ?){{0,2}}(?P<amount>{_AMOUNT})"
    rf"(?: ?\(?(?P<unit>{_UNIT})|(?!\w|\.\d))",
    re.IGNORECASE,
)
# What progress bars and timers print, whatever the numbers: tqdm, Keras, %time, %timeit, GNU time and R.
_TIMERS = re.compile(
    r"(?:CPU times: user|Wall time:|Elapsed \(wall)[^\n]*|^.{1,20} ± .{1,40} per loop.*"
    r"|\[\d[\d:]{4,8}(?:<[\d:?]+)?, {1,3}[\d.?]+\w{0,10}/\w{1,10}|\b\d{1,6}[mu]?s(?: -)? \d{1,6}[mu]?s/\w+"
    r"|\bETA:? [\d:]+s?|^[\d.]+user [\d.]+system .*\n.*pagefaults.*|user +system +elapsed *\n[ \d.]+",
    re.MULTILINE,
)
_RATE = re.compile(rf"(?<![\w.]){_AMOUNT} ?(?P<what>[A-Za-z]{{1,10}})(?:/| per )s(?:ec(?:ond)?)?\b")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_DURATION_SIGN = re.compile(
    r"[\d ](?:[nmuµμ]?s\b|m?sec|mi[lcn]|nano|hour)|time|t(?:ook|ake)|elaps|durat|/s|eta"
)
_LAST_LABEL = re.compile(r"[,;|\d]")
_PADDED = re.compile(rf" *({TIME}|{DURATION}) *")


class Clock(Struct, frozen=True, dict=True):
    """The time that a run spanned, in seconds since 1970."""

    started: float
    ended: float

    @property
    def seconds(self) -> float:
        return self.ended - self.started

    @cached_property
    def days(self) -> list[datetime]:
        """Those that it may have been in any time zone."""
        first = datetime.fromtimestamp(self.started, UTC) - timedelta(hours=12)
        return [first + timedelta(days=n) for n in range(int(self.seconds // _DAY) + 3)]

    def holds_date(self, text: str) -> bool:
        parts = re.findall(r"\d+", re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1 \2 \3", text))
        numbers, month = set(map(int, parts)), re.search(_MONTH, text)
        return any(
            day.day in numbers
            and numbers <= {day.year, day.year % 100, day.month, day.day}
            and (month[0][:3] == day.ctime()[4:7] if month else day.month in numbers)
            for day in self.days
        )

    def holds_time(self, second_of_day: int, period: int, resolution: int = 1) -> bool:
        return (second_of_day + resolution + _SLACK - self.started) % period <= (
            self.seconds + resolution + 2 * _SLACK
        )


def without_timestamps(text: str, clock: Clock | None) -> str:
    """With no clock, as for a file that was shipped, every date and time goes."""

    is_own: dict[tuple[str, ...], bool] = {}

    def masked(stamp: re.Match[str]) -> str:
        if (key := stamp.group("date", "clock", "alone", "half")) not in is_own:
            is_own[key] = clock is None or _is_own(stamp, clock)
        return TIME if is_own[key] else stamp[0]

    # A quick search spares large tables of numbers the pattern.
    signs = [f"{day.year}{mark}" for day in clock.days for mark in (*"-/_.", f"{day:%m}")] if clock else [""]
    if re.search(r":\d\d", text) or any(sign in text for sign in dict.fromkeys(signs)):
        text = _STAMP.sub(masked, text)
    if clock is None:
        return re.sub(r"(?<![\d.])1[3-9]\d{8}(?:\d{3}){0,3}(?:\.\d+)?(?!\d)", TIME, text)
    for start in {int(clock.started - _SLACK) // 100_000, int(clock.ended + _SLACK) // 100_000}:
        text = re.sub(
            rf"({start}(?<![\d.]\d{{5}})\d{{5}})(?:\d{{3}}){{0,3}}(?:\.\d+)?(?!\d)",
            lambda epoch: (
                TIME if -_SLACK <= int(epoch[1]) - clock.started <= clock.seconds + _SLACK else epoch[0]
            ),
            text,
        )
    return text


def _is_own(stamp: re.Match[str], clock: Clock) -> bool:
    if stamp["date"] and not clock.holds_date(stamp["date"]):
        return False
    if not (shown := stamp["clock"] or stamp["alone"]):
        return True
    digits = re.sub(r"\D", "", shown)
    digits = digits.zfill(len(digits) + len(digits) % 2)
    second = int(digits[:2]) * 3600 + int(digits[2:4]) * 60 + int(digits[4:] or 0)
    if stamp["date"]:
        return clock.holds_time(second, _ZONE_STEP, 1 if digits[4:] else 60)
    return second <= clock.seconds or clock.holds_time(second, _DAY // 2 if stamp["half"] else _DAY)


def without_timings(text: str, clock: Clock | None) -> str:
    """A log without its timestamps, durations and speeds."""
    text = without_timestamps(text, clock)
    if _DURATION_SIGN.search(lowered := text.lower()):
        if any(sign in lowered for sign in ("time", "elapsed", "per loop", "/", "eta")):
            text = _TIMERS.sub(lambda found: DURATION + "\n" * found[0].count("\n"), text)
        text = "\n".join(
            _without_durations(line, clock) if _DURATION_SIGN.search(line.lower()) else line
            for line in text.split("\n")
        )
    return _PADDED.sub(r"\1", text) if TIME in text or DURATION in text else text


def _without_durations(line: str, clock: Clock | None) -> str:
    def rate(found: re.Match[str]) -> str:
        return DURATION if found["what"].lower() in words("results", "throughput") else found[0]

    def span(found: re.Match[str]) -> str:
        before = _LAST_LABEL.split(line[max(0, found.start() - 60) : found.start()])[-1]
        if (unit := _as_timing(before, found["unit"])) is None:
            return found[0]
        return DURATION if _fits(float(found["amount"]) * unit, clock) else found[0]

    line = _RATE.sub(rate, line) if "/s" in line or " per s" in line else line
    return _SPAN.sub(span, line)


@lru_cache(maxsize=4096)
def _as_timing(label: str, unit: str | None) -> float | None:
    """The seconds of the run that one unit takes up. 0 for what is surely a timing, and None for data."""
    said = name_words(label)[-4:]
    if said[-1:] != ["took"] and not words("results", "measured_time").isdisjoint(said):
        return None
    if not words("results", "timing").isdisjoint(said if unit else said[-1:]):
        return 0
    if not (unit or names_timing(said[-2:]) or names_timing(said[-1:])):
        return None
    unit = (unit or ("ms" if "ms" in said else "s")).lower()
    cores = (os.cpu_count() or 1) if {"user", "sys"} & set(said) else 1
    return _UNITS.get(unit[:3], _UNITS.get(unit[:2], 1)) / cores


def _fits(seconds: float, clock: Clock | None) -> bool:
    return clock is None or seconds <= clock.seconds


def name_words(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(name)]


def names_timing(said: list[str]) -> bool:
    """Whether a heading, key or label may name how long the program took."""
    clocks = words("results", "timing") | words("results", "timing_if_short")
    return not clocks.isdisjoint(said) and set(said) <= clocks | words("results", "timed_work")


def is_timing_column(heading: str, cells: Iterable[str], clock: Clock | None) -> bool:
    """A column called just 'time' may be data, so its values must add up to less than the run."""
    said = name_words(heading)
    if not names_timing(said):
        return False
    try:
        values = [abs(float(cell.rstrip("ms "))) / (1000 if "ms" in said else 1) for cell in cells if cell]
    except ValueError:
        return False
    is_plain = len(set(said) - {"s", "ms", "in"}) == 1 and words("results", "timing").isdisjoint(said)
    return _fits(sum(values) if is_plain else max(values, default=0), clock)
