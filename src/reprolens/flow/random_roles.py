"""The roles of functions that seed or draw random numbers."""

from reprolens.facts.code import Draw
from reprolens.flow import form
from reprolens.flow.language import Invocation
from reprolens.flow.roles import applies, role
from reprolens.flow.run import Run
from reprolens.flow.values import (
    NULL,
    OPEN,
    Record,
    Value,
)
from reprolens.knowledge.vocabulary import words


def _is_fixed(run: Run, call: Invocation) -> bool:
    """It is given a seed that is not the clock."""
    seed = call.argument(0, *call.keywords, default=NULL)
    clocks = words(run.language.table, "clocks")
    nodes = [*call.node.arguments, *call.node.keywords] if isinstance(call.node, form.Call) else []
    reads_clock = any(getattr(node, "name", None) in clocks for node in form.walk(nodes))
    return seed is not NULL and seed != "shuffle" and not reads_clock


def _generator_name(run: Run, call: Invocation) -> str:
    return call.role.options.get("generator", run.language.name)


@role("seed")
def _seed(run: Run, call: Invocation) -> None:
    if _is_fixed(run, call) or _is_parameter(run, call):
        run.found.seeds.update(_generator_name(run, call).split("+"))


def _is_parameter(run: Run, call: Invocation) -> bool:
    """A parameter that is null in this call may be given a seed in another."""
    keywords = call.node.keywords if isinstance(call.node, form.Call) else ()
    first = next(iter([*call.nodes, *(value for _, value in keywords)]), None)
    return run.in_function and isinstance(first, form.Name | form.Member)


@role("generator")
def _generator(run: Run, call: Invocation) -> Value:
    """With the option `draws`, making it counts as the use of random numbers."""
    is_seeded = _is_fixed(run, call) or _is_parameter(run, call)
    if "draws" in call.role.options:
        run.found.draws.append(Draw(call.name, "own", run.at(call.node), is_seeded))
        return None
    return Record("generator", slots={"is_seeded": is_seeded, OPEN: True})


@role("draw")
def _draw(run: Run, call: Invocation) -> None:
    """Options: `if` names a keyword that must be true; with `global` it takes no seed of its own."""
    options, node = call.role.options, call.node
    if not applies(run, call):
        return
    given = dict(node.keywords) if isinstance(node, form.Call) else {}
    written = {name: getattr(value, "value", value) for name, value in given.items()}
    if written.get("shuffle") is False or ("if" in options and written.get(options["if"]) is not True):
        return
    first = call.argument(0)
    keywords = (None, *words(run.language.table, "seed_keywords"))
    is_seeded = any(written.get(name) is not None for name in keywords) and "global" not in options
    if type(first) is Record and first.kind == "generator":
        is_seeded = first.slots["is_seeded"]
    run.found.draws.append(Draw(call.name, _generator_name(run, call), run.at(node), is_seeded))
