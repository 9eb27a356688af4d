"""Tells the project's own environment from those of its documentation and its development."""

import re

from reprolens.readers.facts.environment import Role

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
