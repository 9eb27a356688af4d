"""What will stop a run. Each module of this folder that uses `@rule` is a rule."""

import os
from importlib import import_module
from typing import get_args

from reprolens.blockers.forecast import forecast
from reprolens.blockers.inventory import inventory
from reprolens.blockers.merging import Cause, as_blockers, causes_of
from reprolens.blockers.rule import REGISTERED, Rule
from reprolens.blockers.runs.shared import sharing
from reprolens.readers.facts.artifact import Facts
from reprolens.results.blockers import Blocker, FailureMode, Forecast, Inventory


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
