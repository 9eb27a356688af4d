"""Where a file draws random numbers, and which generators it seeds."""

import ast

from reprolens.facts.code import Draw
from reprolens.knowledge.vocabulary import table
from reprolens.languages.python.context import context_of
from reprolens.languages.python.uses import Use, Uses

_SEED_KEYWORDS = frozenset({"random_state", "seed", "rng", "generator", "random_seed", None})


def random_calls() -> list[tuple[str, str]]:
    """Each name with its role and generator."""
    return [
        (name, f"{role} {generator}")
        for role, by_generator in table("python-randomness").items()
        for generator, names in by_generator.items()
        for name in expand(names)
    ]


def expand(names: str) -> list[str]:
    """'a. x y b. z' stands for a.x, a.y and b.z."""
    full, prefix = [], ""
    for word in names.split():
        if word[-1] in ".:":
            prefix = word
        else:
            full.append(prefix + word)
    return full


def read_randomness(uses: Uses, found: list[tuple[Use, str]]) -> tuple[tuple[Draw, ...], frozenset[str]]:
    draws: dict[tuple[str, bool], Draw] = {}
    seeds: set[str] = set()
    for use, meaning in found:
        role, generator = meaning.split()
        if not uses.is_called(use) or (use.name, False) in draws or context_of(uses.source, use.start).dead:
            continue
        if role == "seeds":
            if _is_given_a_value(uses.call(use)):
                seeds.update(generator.split("+"))
        elif (seeded := _is_seeded(uses, use, role)) is not None:
            draws.setdefault((use.name, seeded), Draw(use.name, generator, uses.source.at(use.start), seeded))
    return tuple(draws.values()), frozenset(seeds)


def _is_seeded(uses: Uses, use: Use, role: str) -> bool | None:
    """None where the call draws nothing."""
    if role == "draws":
        return False
    call = uses.call(use)
    if call is None:
        return None
    if role == "generators":
        return _is_given_a_value(call)
    keywords = {word.arg: word.value for word in call.keywords}
    if role == "draws_if_shuffled" and getattr(keywords.get("shuffle"), "value", None) is not True:
        return None
    if getattr(keywords.get("shuffle"), "value", None) is False:
        return None
    return any(not _is_none(keywords[name]) for name in _SEED_KEYWORDS & keywords.keys())


def _is_none(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and node.value is None


def _is_given_a_value(call: ast.Call | None) -> bool:
    given = [*call.args, *(word.value for word in call.keywords)] if call else []
    return bool(given) and not _is_none(given[0]) and "attr='time'" not in ast.dump(given[0])
