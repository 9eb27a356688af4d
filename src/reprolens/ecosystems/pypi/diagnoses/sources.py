"""Addresses, paths and builds that a reader cannot get."""

import re
from collections.abc import Iterator

from reprolens.ecosystems.subject import Subject, about
from reprolens.facts.environment import Requirement
from reprolens.facts.finding import Finding


def find(subject: Subject) -> Iterator[Finding]:
    for item in subject.for_pip:
        if item.url:
            yield from _address(item, item.url) if item.local is None else _path(subject, item, item.local)
        elif "+" in item.versions and not (subject.manifest.index_options or item.channel):
            yield from _local_build(subject, item)


def _address(item: Requirement, url: str) -> Iterator[Finding]:
    if re.match(r"file:/(?!.*\$)|[/~]|[A-Za-z]:[\\/]", url):
        message = f"{item.name or 'a package'} is to be installed from a path on the author's machine"
        fix = "Give names and versions, as `pip list --format=freeze` writes them."
        yield about(item, "local-path", "high", message, fix, shared=True)
    elif url.startswith(".."):
        message = f"{url} lies outside the artifact"
        yield about(item, "outside-path", "medium", message, "Ship the package, or give its public address.")
    elif re.match(r"(?:git\+)?git://", url):
        fixed = re.sub(r"(?:git\+)?git://", "git+https://", item.text)
        message = "the git:// protocol is no longer served by GitHub and most other hosts"
        certain = "github.com" in url
        yield about(
            item, "git-protocol", "high" if certain else "medium", message, f"Change it to `{fixed}`."
        )
    elif re.match(r"git\+ssh://|(?:git\+)?git@", url):
        message = "an SSH address needs a key on the reader's machine, even for a public repository"
        yield about(item, "ssh-address", "medium", message, "Use the repository's git+https:// address.")


def _path(subject: Subject, item: Requirement, path: str) -> Iterator[Finding]:
    """pip takes a path from the folder where it is started: most likely the file's own, or the root."""
    listing = subject.facts.listing
    written = (item.url or "").removeprefix("file:").partition("#")[0].removeprefix("./").rstrip("/")
    places = {path, written if written != "." else ""}
    if "" in places or not places.isdisjoint(listing.folders):
        wanted = {
            f"{place}/{name}".lstrip("/") for place in places for name in ("setup.py", "pyproject.toml")
        }
        if wanted.isdisjoint(subject.told.shipped):
            message = f"{item.url} holds no setup.py or pyproject.toml"
            fix = "Add one, or remove the line. If it is a git submodule, ship its files too."
            yield about(item, "not-a-package", "medium", message, fix)
    elif places.isdisjoint(subject.told.shipped):
        message = f"{item.url} is not in the artifact"
        yield about(item, "missing-path", "medium", message, "Ship it, or give its public address.")


def _local_build(subject: Subject, item: Requirement) -> Iterator[Finding]:
    if subject.told.names_an_index:
        return
    public = item.name + item.versions.partition("+")[0]
    message = f"PyPI has no builds with a + in their version, such as {item.name}{item.versions}"
    fix = f"Change it to `{public}`, or add the --extra-index-url that serves this build."
    yield about(item, "local-version", "high", message, fix, shared=True)
