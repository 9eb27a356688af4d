"""What will stop a run. Each module of this folder that uses `@rule` is a rule."""

import os
from importlib import import_module
from typing import get_args

from reprolens.checks.blockers.forecast import forecast
from reprolens.checks.blockers.inventory import inventory
from reprolens.checks.blockers.merging import Cause, as_blockers, causes_of
from reprolens.checks.blockers.rule import REGISTERED, Rule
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


def find_causes(facts: Facts) -> list[Cause]:
    return causes_of(facts, RULES.values())


def diagnose(facts: Facts) -> tuple[tuple[Blocker, ...], Forecast, Inventory]:
    with sharing():
        causes = find_causes(facts)
        return as_blockers(facts, causes), forecast([cause.threat for cause in causes]), inventory(facts)
