"""Runs repaired copies, and keeps the environments of those that may yet be chosen."""

from msgspec.structs import replace

from reprolens.jobs.check import report_on
from reprolens.jobs.run import DeclaredRun
from reprolens.model.outcome import Outcome
from reprolens.repair.draft import Draft, Revision
from reprolens.repair.judging import progress_of
lazy from reprolens.runner.measure import Measurement


class Attempts:
    def __init__(self, draft: Draft, declared: DeclaredRun | None, *, proves_all: bool) -> None:
        """Unless it `proves_all`, a copy that would only repeat the declared run is not run."""
        self._draft, self._declared, self._proves_all = draft, declared, proves_all
        self._made: list[tuple[Outcome, Measurement]] = []

    def run(self, revision: Revision, python: str | None) -> Outcome:
        """As a reader would run it: by its own files, with no date given."""
        declared = self._declared
        assert declared
        if not self._proves_all and _changes_nothing(revision, before := declared.measurement.outcome()):
            return before
        options = replace(declared.options, as_of=None, python=python)
        session = declared.session.branch(options, f"Attempt {len(self._made) + 1}")
        facts = self._draft.facts(revision)
        measurement = Measurement(session, facts, report_on(declared.source.subject, facts, declared.rubric))
        self._made.append((outcome := measurement.outcome(), measurement))
        best = max(progress_of(other) for other, _ in self._made)
        for other, its_measurement in self._made:
            if progress_of(other) < best:
                its_measurement.release()
        return outcome

    def measurement_of(self, outcome: Outcome | None) -> Measurement | None:
        return next((measurement for made, measurement in self._made if made is outcome), None)


def _changes_nothing(revision: Revision, declared: Outcome) -> bool:
    """It only writes down the Python that the declared run had."""
    used = declared.environment.interpreters.get("python", "") if declared.environment else ""
    repairs = [item.repair for item in revision.claims]
    return all(item.kind == "declare-python" and used.startswith(f"{item.subject}.") for item in repairs)
