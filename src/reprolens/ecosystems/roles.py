"""Tells the project's own environment from those of its documentation and its development."""

import re

from reprolens.ecosystems.specs import is_tooling
from reprolens.facts.environment import Manifest, Role
from reprolens.knowledge.package_tables import names

_DOCS = frozenset(
    {"doc", "docs", "docsrc", "documentation", "sphinx", "rtd", "readthedocs", "mkdocs", "website"}
)
_DEVELOPMENT = frozenset(
    {"dev", "devel", "develop", "development", "devtools", "test", "tests", "testing", "lint", "ci"}
    | {"github", "circleci", "travis", "coverage", "typing", "mypy", "style", "release", "optional"}
)


def role_of(path: str) -> Role:
    *folders, name = path.lower().split("/")
    words = {*re.split(r"[-_. ]", name), *(re.split(r"[-_]", folder.lstrip("._"))[0] for folder in folders)}
    return "docs" if words & _DOCS else "development" if words & _DEVELOPMENT else "project"


def role_by_content(manifest: Manifest) -> Role:
    """A list of nothing but documentation or development tools is theirs, whatever its name."""
    listed = [item.name for item in manifest.requirements if not is_tooling(item)]
    if not listed or manifest.installable or manifest.format == "native":
        return "project"
    others = [name for name in listed if "sphinx" not in name and not name.startswith(("mkdocs", "pytest"))]
    if not names("tools").issuperset(others):
        return "project"
    return "docs" if any("sphinx" in name or "mkdocs" in name for name in listed) else "development"
