"""Any other DOI or handle: its redirects are followed until a provider knows the address."""

from urllib.parse import quote

from reprolens.sources.remote.link import Link
from reprolens.sources.remote.services import Service

RESOLVER = Service("DOI", "https://doi.org")


def match(link: Link) -> str | None:
    if link.doi:
        return link.web.redirect_from(f"{RESOLVER.address}/{quote(link.doi)}")
    return None if link.is_named else link.web.redirect_from(link.url)
