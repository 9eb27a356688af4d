"""The documentation of each metric and rule, made from its docstring and the rubric."""

lazy from difflib import get_close_matches

from reprolens.checks.blockers import RULES
from reprolens.checks.readiness import METRICS
from reprolens.errors import ReprolensError
from reprolens.reports.wording import MODES
from reprolens.scoring.rubric import Level, Rubric, RubricSource, load_rubric
lazy from reprolens.reports.writers.markdown import inline, paragraphs, table


def explain(id: str, *, rubric: RubricSource = None) -> str:
    """What a metric or a blocker rule means, in Markdown."""
    spelled = id.strip().lower().replace("-", "_")
    if spelled in METRICS:
        return paragraphs(_metric(spelled, load_rubric(rubric)))
    if spelled.replace("_", "-") in RULES:
        return paragraphs(_rule(spelled.replace("_", "-")))
    near = get_close_matches(spelled, [*METRICS, *RULES], n=3, cutoff=0.5)
    hint = f"Did you mean {' or '.join(near)}?" if near else "`reprolens explain` lists them."
    raise ReprolensError(f"No metric or rule is called {id!r}. {hint}")


def index(rubric: RubricSource = None) -> str:
    """Every id with its one-line summary."""
    metrics = [(f"`{name}`", summary(METRICS[name].doc)) for name in load_rubric(rubric).metrics]
    rules = [(f"`{rule.id}`", summary(rule.doc)) for rule in RULES.values()]
    return paragraphs([table(("Blocker rule", "Finds"), rules), table(("Metric", "Measures"), metrics)])


def reference(rubric: RubricSource = None) -> str:
    """The whole reference page."""
    loaded = load_rubric(rubric)
    blocks = [
        "# Rules and metrics",
        "Generated from the code by `make reference`. `reprolens explain ID` prints one entry.",
        "## Blocker rules",
        *(block for name in RULES for block in _rule(name)),
    ]
    for letter, category in loaded.categories.items():
        blocks += [f"## Metrics: {inline(category.name)} ({letter})", inline(category.description)]
        members = [name for name, rule in loaded.metrics.items() if rule.category == letter]
        blocks += [block for name in members for block in _metric(name, loaded)]
    return paragraphs(blocks)


def summary(doc: str) -> str:
    """A docstring's first paragraph, on one line."""
    return " ".join(doc.partition("\n\n")[0].split())


def _rule(name: str) -> list[str]:
    rule = RULES[name]
    return [f"### `{name}`", rule.doc, f"Failure mode: `{rule.mode}` ({MODES[rule.mode]})."]


def _metric(name: str, rubric: Rubric) -> list[str]:
    rule = rubric.metrics[name]
    category = rubric.categories[rule.category]
    rows = [(f"`{level_name}`", _points(level_name, level)) for level_name, level in rule.levels.items()]
    if rule.not_applicable is not None:
        rows.append(("not applicable", f"{rule.not_applicable:g}"))
    weight = (
        f"Weighs {rule.weight:.0%} of {inline(category.name)}, "
        f"which weighs {category.weight:.0%} of readiness."
    )
    return [f"### `{name}`", METRICS[name].doc, weight, table(("Level", "Points"), rows)]


def _points(name: str, level: Level) -> str:
    measure = (level.of or name).replace("_", " ")
    points = f"{level.points:g}"
    if level.full_at:
        points = f"{level.base:g} to {points}, as {measure} goes from 0 to {level.full_at:g}"
    if level.at_least:
        points += f", from {level.at_least:g} {measure}"
    return points + (f"; {level.blend:.0%} of the blend" if level.blend else "")
