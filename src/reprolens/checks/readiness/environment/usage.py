"""What the metrics of this folder ask about an artifact's languages."""

from collections import Counter

from reprolens.facts.artifact import Facts


def main_language(facts: Facts) -> str:
    counts: Counter[str] = Counter(script.language for script in facts.scripts)
    return max(("python", "r", "julia"), key=lambda language: counts[language])


def is_unread_source(path: str) -> bool:
    return path.lower().endswith((".py", ".ipynb", ".r", ".rmd", ".qmd", ".jl"))
