"""Tells which of an artifact's dependency files a reader would install from."""

import posixpath
import re
from collections.abc import Sequence

from reprolens.facts.artifact import Facts
from reprolens.facts.environment import (
    Install,
    Manifest,
)

BINDER = ("binder", ".binder")
_USUAL_NAMES = ("environment.yml", "environment.yaml", "requirements.txt")
# What the package's own build decides is left to the build.
_PACKAGING = ("setup.py", "setup.cfg")
FOR_R = ("description", "install.R", "renv.lock", "packrat.lock")


def named_files(told: Sequence[Install], manifests: Sequence[Manifest]) -> list[Manifest]:
    """The Python and conda files that one document has the reader install from. A conda file comes first."""
    by_path = {m.path: m for m in manifests if is_for_python(m) and not is_foreign(m)}
    named = [
        (install.at.path, by_path[path]) for install in told for path in install.files if path in by_path
    ]
    found = {m.path: m for document, m in named if document == named[0][0]}.values()
    return [m for m in found if _is_conda(m)][:1] + [m for m in found if not _is_conda(m)]


def configuration_folder(facts: Facts, manifests: Sequence[Manifest]) -> str:
    binders = (posixpath.join(facts.project.home, name) for name in BINDER)
    if binder := next((name for name in binders if name in facts.listing.folders), None):
        return binder
    # Binder looks no further than the root; a reviewer would take the nearest file.
    nearest = next((m for m in manifests if m.requirements or m.installable or m.problems), None)
    return nearest.folder if nearest else facts.project.home


def is_for_python(manifest: Manifest) -> bool:
    return manifest.format not in (*FOR_R, "julia-project", "julia-manifest")


def _is_conda(manifest: Manifest) -> bool:
    return manifest.format == "conda" or any(item.ecosystem == "conda" for item in manifest.requirements)


def is_foreign(manifest: Manifest) -> bool:
    return not (manifest.platform or "linux").startswith("linux")


def main_file(manifests: Sequence[Manifest]) -> Manifest | None:
    def rank(manifest: Manifest) -> tuple[bool, int, bool, bool]:
        name = posixpath.basename(manifest.path).lower()
        kind = 0 if _is_conda(manifest) else 1 if re.search(r"^pipfile|^pylock|\.lock$", name) else 2
        return is_foreign(manifest), kind, not manifest.locked, name not in _USUAL_NAMES

    included = {path for manifest in manifests for path in manifest.includes if path != manifest.path}
    candidates = [
        m
        for m in manifests
        if (m.problems or any(item.ecosystem in ("pypi", "conda") for item in m.requirements))
        and not m.installable
        and m.format not in _PACKAGING
        and (m.path not in included or m.path.lower().endswith(_USUAL_NAMES))
    ]
    return min(candidates, key=rank, default=None)
