"""What will stop a run. Each module of this folder that uses `@rule` is a rule."""

import os
from importlib import import_module
from typing import get_args

from msgspec.structs import replace

from reprolens.checks.blockers.forecast import forecast
from reprolens.checks.blockers.inventory import inventory
from reprolens.checks.blockers.merging import as_blockers, causes_of
from reprolens.checks.blockers.reach import covers_plan, not_followed, started_by_plan
from reprolens.checks.blockers.rule import REGISTERED, Rule
from reprolens.checks.readiness.not_read import not_read
from reprolens.facts.artifact import Facts
from reprolens.facts.shared import sharing
from reprolens.model.blockers import Blocker, FailureMode, Forecast
from reprolens.model.inventory import Inventory


def _load_rules() -> dict[str, Rule]:
    for name in os.listdir(__path__[0]):
        if name.endswith(".py") and not name.startswith(("_", ".")):
            import_module(f"{__name__}.{name.removesuffix('.py')}")
    ordered = sorted(REGISTERED.values(), key=lambda rule: (get_args(FailureMode).index(rule.mode), rule.id))
    return {rule.id: rule for rule in ordered}


RULES = _load_rules()


def diagnose(facts: Facts) -> tuple[tuple[Blocker, ...], Forecast, Inventory]:
    with sharing():
        causes = causes_of(facts, RULES.values())
        foreseen = forecast([cause.threat for cause in causes], covers_plan=covers_plan(facts))
        foreseen = replace(
            foreseen, not_read=not_read(facts, started_by_plan(facts)), not_followed=not_followed(facts)
        )
        return as_blockers(facts, causes), foreseen, inventory(facts)
