"""R packages that `install.packages` cannot install."""

from collections.abc import Iterator

from reprolens.ecosystems.subject import Subject, about
from reprolens.facts.environment import Requirement
from reprolens.facts.finding import Finding
from reprolens.knowledge.package_tables import table


def _left_cran(subject: Subject) -> Iterator[Finding]:
    """A lock or a dated snapshot still gets them, from the archive."""
    for item in subject.manifest.requirements:
        if item.ecosystem != "r" or item.optional or item.url or item.name not in table("left-cran"):
            continue
        year, *successor = table("left-cran")[item.name]
        manifests = subject.facts.environment.manifests
        is_kept = any(m.as_of and m.format == "version-file" and m.as_of.year < int(year) for m in manifests)
        if not is_kept and not any(
            r.pin == "exact" or r.ecosystem == "conda" for r in _declarations(subject, item.name)
        ):
            message = f"{item.name} left CRAN in {year}, so install.packages no longer finds it"
            move = f"Move to {' '.join(successor)}, or lock" if successor else "Lock"
            yield about(item, "left-cran", "high", message, f"{move} its last version with renv.")


def _declarations(subject: Subject, name: str) -> list[Requirement]:
    listed = (item for manifest in subject.facts.environment.manifests for item in manifest.requirements)
    return [i for i in (*listed, *subject.manifest.requirements) if i.name in (name, f"r-{name.lower()}")]


DIAGNOSES = (_left_cran,)
