"""What the metrics of this folder ask about an artifact's languages."""

from collections import Counter

from reprolens.facts.artifact import Facts
from reprolens.facts.environment import Manifest
from reprolens.facts.shared import shared
from reprolens.knowledge.vocabulary import table


@shared
def main_language(facts: Facts) -> str:
    """A key of knowledge/package-advice.yaml: the language of most source files, or else Python."""
    languages = table("package-advice")
    by_suffix = {suffix: name for name, about in languages.items() for suffix in about["suffixes"].split()}
    read = facts.script_at
    counts = Counter(
        read[path].language if path in read else by_suffix.get(path.rpartition(".")[2].lower())
        for path in facts.own
    )
    return str(max(languages, key=lambda name: counts[name]))


def advice_for(facts: Facts) -> dict[str, str]:
    found: dict[str, str] = table("package-advice")[main_language(facts)]
    return found


def is_compiled(facts: Facts) -> bool:
    return main_language(facts) in ("rust", "cmake")


def manifests_of(facts: Facts) -> list[Manifest]:
    """The libraries of an extension module are not the environment of a Python or R project."""
    return [m for m in facts.environment.manifests if m.format != "native" or is_compiled(facts)]


def is_unread_source(path: str) -> bool:
    return path.lower().endswith((".py", ".ipynb", ".r", ".rmd", ".qmd", ".jl"))
