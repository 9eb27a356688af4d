"""Which files a run of the plan reaches, and whether we could read them all."""

from reprolens.checks.readiness.not_read import has_code, unopened_code
from reprolens.facts.artifact import Facts

_MAX_NOTES = 10


def covers_plan(facts: Facts) -> bool:
    plan = facts.plan
    if not has_code(facts) or plan.left_out:
        return False
    unread = {*facts.other_code, *unopened_code(facts)}
    if not unread.isdisjoint(started_by_plan(facts)):
        return False
    if facts.other_code and any(step.kind in ("build", "command") for step in plan.steps):
        return False
    # With nothing documented, the unread code may be the very thing to run.
    return any(step.at for step in plan.steps) or not (unopened_code(facts) or facts.share_read < 0.5)


def not_followed(facts: Facts) -> tuple[str, ...]:
    """What a limit kept us from following."""
    left = dict.fromkeys(f"{item.path}: {item.reason}." for trace in facts.traces for item in trace.left)
    return (*facts.plan.left_out, *left)[:_MAX_NOTES]


def started_by_plan(facts: Facts) -> list[str]:
    return [
        *(path for trace in facts.traces for path in trace.files),
        *(step.path for step in facts.plan.steps),
        *(c.script for c in facts.plan.calls if c.script),
    ]
