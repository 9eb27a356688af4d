"""Sources that are elsewhere. A provider is one module with `match(link)`, and one line in PROVIDERS.

`match` returns the artifact's origin, or another address to try, or None if the link is not the provider's.
"""

from collections.abc import Callable

from reprolens.errors import ReprolensError
from reprolens.sources.names import shown
from reprolens.sources.origin import Origin
from reprolens.sources.providers import (
    anonymous_github,
    dataverse,
    doi,
    download,
    dryad,
    figshare,
    git_url,
    osf,
    software_heritage,
    unreadable_sites,
    zenodo,
)
from reprolens.sources.remote.link import Link
from reprolens.sources.remote.web import MAX_REDIRECTS

PROVIDERS: tuple[Callable[[Link], Origin | str | None], ...] = (
    software_heritage.match,
    anonymous_github.match,
    osf.match,
    dryad.match,
    download.match,
    zenodo.match,
    figshare.match,
    dataverse.match,
    unreadable_sites.match,
    doi.match,
    git_url.match,
)
"""The first that matches is taken."""


def locate_remote(source: str) -> Origin:
    name = shown(source)
    try:
        link = Link(name, source)
        for _ in range(MAX_REDIRECTS):
            found = next(filter(None, (match(link) for match in PROVIDERS)), None)
            if isinstance(found, Origin):
                return found
            if not found:
                break
            link = Link(name, found, link.web)
    except ValueError as error:
        raise ReprolensError(f"{name} is not a valid address.") from error
    raise ReprolensError(
        f"{name} leads to {shown(link.url)}, which is not a Zenodo, Figshare, Dataverse, Dryad or OSF "
        "record. Download the files there, and name the folder or archive."
    )
