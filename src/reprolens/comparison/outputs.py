"""Compares each file and cell that a run made with the one that was shipped."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import asdict

from reprolens.comparison.cells import Shown, shown_by
from reprolens.comparison.formats import format_of, kind_of
from reprolens.comparison.logs import holds_result
from reprolens.comparison.numbers import Tolerance
from reprolens.comparison.pairing import Pairing
from reprolens.comparison.provenance import Provenance
from reprolens.comparison.recording import RecordedStep, Recording
from reprolens.comparison.tally import Finding
from reprolens.comparison.values import compare_files, compare_printed, compare_shown_picture
from reprolens.errors import UnreadableError
from reprolens.facts.artifact import Facts
from reprolens.knowledge.vocabulary import words
from reprolens.model.results import Exhibit, Output, OutputKind
from reprolens.project.exhibits.declared import Declared
from reprolens.readers.paths import folder_of, stem_of, suffix_of
from reprolens.workers import run_limited

_SECONDS, _MEMORY = 120, 4 * 2**30
_SEVERITY = ("same", "close", "not_checked", "differs")
_UNFINISHED = "Its step did not finish, so it may be incomplete."


class Budget:
    """Runs parsers in the worker process, until the time for comparing is up."""

    def __init__(self, seconds: float) -> None:
        self._deadline = time.monotonic() + seconds

    def run[T](self, function: Callable[..., T], *arguments: object) -> T:
        if (left := self._deadline - time.monotonic()) <= 0:
            raise UnreadableError("the time for the whole run was up")
        return run_limited(function, *arguments, seconds=min(left + 1, _SECONDS), memory=_MEMORY)


class OutputComparison:
    def __init__(
        self,
        facts: Facts,
        recordings: Sequence[Recording],
        provenance: Provenance,
        declared: Declared,
        budget: Budget,
    ) -> None:
        self._facts, self._provenance, self._declared, self._budget = facts, provenance, declared, budget
        self._recordings, self._first = recordings, recordings[0]
        self._pairing = Pairing(facts, provenance, declared)
        steps = facts.plan.steps
        self._preparing = {step.path for step in steps} - {step.path for step in steps if step.does_analysis}

    def outputs(self, exhibits: Sequence[Exhibit], *, whole: bool) -> list[Output]:
        """`whole` is False where the user chose the steps."""
        declared, steps = self._declared, self._first.steps
        found = [
            item
            for path in self._provenance.written
            if not declared.ignores(path)
            for item in self._file(path)
        ]
        for step in steps:
            if not declared.ignores(step.name):
                found += self._cells(step) if step.saved else self._printout(step)
        # A figure that is shipped in several formats is one result.
        covered = {
            _result_key(path)
            for item in found
            if item.cell is None
            for path in (item.path, item.shipped)
            if path
        }
        for path in self._pairing.results(exhibits, {step.name for step in steps}, whole=whole):
            if _result_key(path) not in covered and not (declared.ignores(path) or self._is_by_product(path)):
                covered.add(_result_key(path))
                said = "The run only read it." if path in self._provenance.read else ""
                found.append(Output(path=path, status="not_regenerated", kind=kind_of(path), detail=said))
        return found

    def _tolerance(self, path: str) -> Tolerance:
        named = [item for item in self._declared.output if item.matches(path)]
        relative, absolute = (
            next(
                (value for item in (*named, self._declared) if (value := getattr(item, name)) is not None),
                0.0,
            )
            for name in ("relative_tolerance", "absolute_tolerance")
        )
        return Tolerance(relative, absolute)

    def _finding(self, kind: OutputKind, function: Callable[..., Finding], *arguments: object) -> Finding:
        try:
            return self._budget.run(function, *arguments)
        except UnreadableError as error:
            return Finding(status="not_checked", detail=f"It could not be compared: {error}.", kind=kind)

    def _is_by_product(self, path: str) -> bool:
        """Generated code, and what compilers and LaTeX leave behind."""
        is_code = path in self._facts.script_at or path in self._facts.other_code
        is_latex_log = suffix_of(path) in ("log", "out") and f"{path[:-3]}tex" in self._provenance.shipped
        return is_code or is_latex_log or suffix_of(path) in words("results", "by_products")

    def _file(self, path: str) -> Iterator[Output]:
        provenance, listing = self._provenance, self._facts.listing
        step, kind = provenance.written[path], kind_of(path)
        if step.name in self._preparing or self._is_by_product(path):
            return
        counterparts = self._pairing.counterparts(path)
        if said := provenance.copies.get(path):
            if kind != "file" and (path in counterparts or (counterparts and kind != "text")):
                yield Output(path=path, status="not_regenerated", kind=kind, detail=said, step=step.name)
            return
        if not counterparts:
            yield Output(path=path, status="new", kind=kind, step=step.name)
        runs = [file for recording in self._recordings if (file := recording.file(path)).is_file()]
        for shipped in counterparts:
            if shipped not in provenance.shipped or shipped in listing.hollow:
                reason = listing.hollow.get(shipped, "the artifact does not hold it")
                finding = Finding(
                    status="not_checked", detail=f"{shipped} cannot be read: {reason}.", kind=kind
                )
            else:
                arguments = path, listing.root / shipped, runs, step.clock, self._tolerance(path)
                finding = self._finding(kind, compare_files, *arguments)
            if finding.status == "differs" and not step.succeeded:
                finding = Finding(status="not_checked", detail=_UNFINISHED, kind=finding.kind)
            elif finding.status in ("same", "close") and provenance.was_read_before(shipped, path):
                said = f"The run read {shipped} before it wrote this, and may only have copied its values."
                finding = Finding(status="not_checked", detail=said, kind=finding.kind)
            yield Output(
                path=path, step=step.name, shipped=None if shipped == path else shipped, **asdict(finding)
            )

    def _reruns(self, step: RecordedStep) -> list[tuple[Recording, RecordedStep]]:
        return [(run, again) for run in self._recordings for again in run.repeats_of(step, self._first)]

    def _printout(self, step: RecordedStep) -> Iterator[Output]:
        is_only = sum(self._has_printed(other) for other in self._first.steps) == 1
        shipped = self._pairing.expected_printout(step.name, is_only) if self._has_printed(step) else None
        if shipped and step.succeeded and shipped not in self._provenance.read:
            runs = [run.folder / again.printed[0] for run, again in self._reruns(step)]
            arguments = (
                "printed.log",
                self._facts.listing.root / shipped,
                runs,
                step.clock,
                self._tolerance(shipped),
            )
            yield Output(
                path=step.name,
                step=step.name,
                shipped=shipped,
                **asdict(self._finding("text", compare_files, *arguments)),
            )

    def _has_printed(self, step: RecordedStep) -> bool:
        with suppress(OSError, IndexError):
            return Path(self._first.folder, step.printed[0]).stat().st_size > 0
        return False

    def _cells(self, step: RecordedStep) -> Iterator[Output]:
        last = max(step.cells, default=0)
        for number, items in step.saved.items():
            saved = shown_by(items)
            runs = [shown_by(again.cells.get(number, [])) for _, again in self._reruns(step)]
            kind: OutputKind = "figure" if saved.pictures or runs[0].pictures else "text"
            if not saved.pictures and not holds_result(saved.text):
                if saved.text and runs[0].text and (step.succeeded or number < last):
                    finding = self._cell(step, saved, runs)
                    if finding.status == "differs":  # Words alone confirm nothing, but they can contradict.
                        yield Output(path=step.name, cell=number, step=step.name, **asdict(finding))
                elif not items and (runs[0].pictures or holds_result(runs[0].text)):
                    yield Output(path=step.name, cell=number, step=step.name, status="new", kind=kind)
            elif not step.succeeded and number >= last:
                yield Output(path=step.name, cell=number, step=step.name, status="not_regenerated", kind=kind)
            else:
                yield Output(
                    path=step.name, cell=number, step=step.name, **asdict(self._cell(step, saved, runs))
                )

    def _cell(self, step: RecordedStep, saved: Shown, runs: list[Shown]) -> Finding:
        findings = []
        if len(saved.pictures) > len(runs[0].pictures):
            said = "It shows fewer pictures than were saved."
            findings.append(Finding(status="not_checked", detail=said, kind="figure"))
        elif len(saved.pictures) == len(runs[0].pictures):
            for index, (_, picture) in enumerate(saved.pictures):
                drawn = [run.pictures[index][1] for run in runs if index < len(run.pictures)]
                findings.append(self._finding("figure", compare_shown_picture, picture, drawn))
        elif saved.pictures:
            findings.append(
                Finding(status="not_checked", detail="It shows more pictures than were saved.", kind="figure")
            )
        if saved.text and saved.text != runs[0].text:
            arguments = saved.text, [run.text for run in runs], step.clock, self._tolerance(step.name)
            findings.append(self._finding("text", compare_printed, *arguments))
        same = Finding(status="same", kind="text")
        worst = max(findings, key=lambda item: _SEVERITY.index(item.status), default=same)
        return findings[0] if saved.pictures and worst.status == "close" == findings[0].status else worst


def _result_key(path: str) -> str:
    return f"{folder_of(path)}/{stem_of(path)}" if format_of(path) == "picture" else path
