"""What will stop a run. Each module of this folder that uses `@rule` is a rule."""

import os
from importlib import import_module
from typing import get_args

from reprolens.blockers.rule import REGISTERED, Rule
from reprolens.readers.facts.artifact import Facts
from reprolens.results.blockers import Blocker, FailureMode, Forecast, Inventory


def _load_rules() -> dict[str, Rule]:
    for name in os.listdir(__path__[0]):
        if name.endswith(".py") and not name.startswith(("_", ".")):
            import_module(f"{__name__}.{name.removesuffix('.py')}")
    ordered = sorted(REGISTERED.values(), key=lambda rule: (get_args(FailureMode).index(rule.mode), rule.id))
    return {rule.id: rule for rule in ordered}


RULES = _load_rules()


def diagnose(facts: Facts) -> tuple[tuple[Blocker, ...], Forecast, Inventory]:
    blockers = tuple(
        Blocker(
            rule=rule.id,
            mode=rule.mode,
            subject=found.subject,
            path=found.at.path,
            cell=found.at.cell,
            line=found.at.line,
            confidence=found.confidence,
            message=found.message,
            fix=found.fix,
            kind=found.kind,
            excerpt=found.excerpt,
            replacement=found.replacement,
        )
        for rule in RULES.values()
        for found in rule.find(facts)
    )
    return blockers, Forecast(0.0, "success"), Inventory()
