"""Does the code explain itself?"""

from reprolens.checks.readiness.metric import advise, metric, not_applicable, note, scored, seen, some
from reprolens.checks.readiness.sources import is_test, nothing_to_judge, source_files
from reprolens.facts.artifact import Facts
from reprolens.model.readiness import Measures, Observation
from reprolens.text import plural

# What advice aims at.
EXPLAINED_CELLS = 0.5
COMMENT_LINES = 0.2


@metric
def inline_explanation_density(facts: Facts) -> Observation:
    """How much of the code is explained where it stands.

    In notebooks: Markdown cells that say something, and code cells with a comment, for each code cell.
    In scripts: lines of comments and docstrings for each line that is not blank. All files of a kind are
    pooled, and where there are both kinds the two are blended.
    """
    sources = source_files(facts)
    notebooks = [
        (script.path, script.notebook.explained_cells, script.notebook.code_cells)
        for script in facts.scripts
        if script.notebook and script.notebook.code_cells
    ]
    scripts = [(s.path, s.comment_lines, s.lines) for s in sources if not s.notebook and s.lines]
    measures: Measures = {}
    reached: Measures = {}
    evidence, thin = [], []
    for name, files, aim, words in (
        ("notebook_density", notebooks, EXPLAINED_CELLS, ("explained cell", "for", "code cell")),
        ("script_density", scripts, COMMENT_LINES, ("comment line", "in", "line")),
    ):
        if not files:
            continue
        explained, total = sum(file[1] for file in files), sum(file[2] for file in files)
        measures[name] = explained / total
        reached[name] = max(aim, measures[name])
        kind = plural(len(files), name.partition("_")[0])
        evidence.append(note(f"{kind}: {plural(explained, words[0])} {words[1]} {plural(total, words[2])}"))
        if measures[name] < aim:
            for path, some_explained, size in sorted(files, key=lambda file: file[1] - aim * file[2])[:5]:
                if some_explained < aim * size:
                    thin.append(path)
                    evidence.append(
                        seen(path, f"{plural(some_explained, words[0])} {words[1]} {plural(size, words[2])}")
                    )
    if not measures:
        return nothing_to_judge(facts, "there is no code")
    text = f"Explain the steps of the code in comments or Markdown cells, starting with {some(thin[:2])}."
    return scored(measures, evidence, advise(text, inline_explanation_density=reached) if thin else None)


@metric
def docstring_coverage(facts: Facts) -> Observation:
    """The share of public functions, classes and methods that have a docstring.

    Python files other than tests count. Notebooks do not.
    """
    modules = [s for s in facts.scripts if s.path.lower().endswith(".py") and not is_test(s)]
    total = sum(script.public_definitions for script in modules)
    if not total:
        if any(script.path.lower().endswith(".py") for script in facts.scripts):
            return not_applicable("no Python file defines anything public")
        return nothing_to_judge(facts, "there are no Python files", lambda path: path.endswith(".py"))
    missing = [item for script in modules for item in script.undocumented]
    evidence = [note(f"{total - len(missing):,} of {plural(total, 'public definition')} with a docstring")]
    evidence += [seen(item.at, f"{item.text} has no docstring") for item in missing]
    text = f"Write docstrings for {some(item.text for item in missing)}."
    advice = advise(text, docstring_coverage={"share": 1}) if missing else None
    return scored({"share": 1 - len(missing) / total}, evidence, advice)


METRICS = (inline_explanation_density, docstring_coverage)
