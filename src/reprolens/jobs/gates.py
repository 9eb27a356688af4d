"""The conditions under which a report fails a build."""

from typing import get_args

from msgspec import Struct

from reprolens.model.blockers import Confidence
from reprolens.model.diff import Diff
from reprolens.model.report import Report
from reprolens.text import plural

DEFAULT_ALLOWED_DROP = 0.05
DEFAULT_CONFIDENCE: Confidence = "medium"


class Gates(Struct, frozen=True, kw_only=True):
    fail_under: float | None = None
    fail_on_blockers: bool = False
    min_confidence: Confidence = DEFAULT_CONFIDENCE
    allow_drop: float = DEFAULT_ALLOWED_DROP

    def failures(self, report: Report, since_baseline: Diff | None = None) -> list[str]:
        """Why the report fails; empty where it passes.

        Against a baseline, a gate fails only on what got worse, and with no gate set anything worse fails.
        """
        anything_worse = since_baseline is not None and self.fail_under is None and not self.fail_on_blockers
        score = report.readiness.score
        reasons = []
        if self.fail_on_blockers or anything_worse:
            reasons += self._blocker_failures(report, since_baseline)
        too_low = self.fail_under is not None and score < self.fail_under
        if since_baseline is None:
            return [*reasons, f"readiness {score:.2f} is under {self.fail_under:g}"] if too_low else reasons
        if (too_low or anything_worse) and (drop := -since_baseline.unclamped.gain) > self.allow_drop:
            reasons.append(f"readiness fell by {drop:.2f} points since the baseline")
        if anything_worse and (drop := -since_baseline.outcome.gain) > self.allow_drop:
            reasons.append(f"the outcome fell by {drop:.2f} points since the baseline")
        if anything_worse and since_baseline.newly_unread:
            reasons.append(f"{plural(len(since_baseline.newly_unread), 'more file')} could not be read")
        return reasons

    def _blocker_failures(self, report: Report, since_baseline: Diff | None) -> list[str]:
        surest_first = get_args(Confidence)
        counted = surest_first[: surest_first.index(self.min_confidence) + 1]
        blockers = since_baseline.new_blockers if since_baseline else report.blockers
        count = sum(blocker.waived is None and blocker.confidence in counted for blocker in blockers)
        reasons = [plural(count, "new blocker" if since_baseline else "blocker")] if count else []
        if not report.forecast.covers_plan and (since_baseline is None or since_baseline.newly_unknown):
            not_read = "; ".join(report.forecast.not_read)
            why = f"not read: {not_read}" if not_read else "the plan was followed only in part"
            reasons.append(f"blockers cannot be ruled out ({why})")
        return reasons
