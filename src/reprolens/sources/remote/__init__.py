"""Sources that are elsewhere: which service a URL, DOI or identifier belongs to."""

import re
from urllib.parse import parse_qs, quote, unquote, urlsplit

from reprolens.errors import ReprolensError
from reprolens.sources.archive import SUFFIXES
from reprolens.sources.names import shown
from reprolens.sources.origin import Origin
from reprolens.sources.remote.clone import PROTOCOLS, Clone
from reprolens.sources.remote.dataverse import Dataverse
from reprolens.sources.remote.download import Download
from reprolens.sources.remote.figshare import Figshare
from reprolens.sources.remote.heritage import SoftwareHeritage
from reprolens.sources.remote.services import address, endpoint
from reprolens.sources.remote.web import MAX_REDIRECTS, Web
from reprolens.sources.remote.zenodo import Zenodo

_DOI = r"(?i)(?:doi: ?|hdl:|(?:https?://)?(?:(?:www\.|dx\.)?doi\.org|hdl\.handle\.net)/|(?=10\.))(.+)"
_ZENODO_PAGE = r"/(?:(?:(?:api/)?records?|uploads)/(\d+|\w{5}-\w{5})|doi/10\.\d+/zenodo\.(\d+))/?"
_FIGSHARE_PAGE = r"/articles/(?:[a-z_]+/)?[^/]+?/(\d{4,})(?:/(\d{1,3}))?/?"
_DATAVERSE_PAGE = r"(.*)/(?:dataset\.xhtml|citation)"
_DATAVERSE_PREVIEW = r"(.*)/(?:preview|private)url\.xhtml"


def locate_remote(source: str) -> Origin:
    name = shown(source)
    try:
        if swhid := re.match(r"(?:https?://[^/]*softwareheritage\.org/(?:browse/)?)?(swh:.*)", source):
            return SoftwareHeritage(name, swhid[1])
        if doi := re.fullmatch(_DOI, source):
            return _by_doi(name, unquote(doi[1]).strip())
        url = source.removeprefix("git+")
        if not re.match(r"(?i)[a-z0-9+]+://|[^/]+@[^/]+:", url):
            url = f"https://{url}"
        scheme = urlsplit(url).scheme
        if scheme and scheme not in PROTOCOLS.split(":"):
            raise ReprolensError(f"{name}: {scheme}:// is not a kind of address that reprolens reads.")
        url = scheme + url[len(scheme) :]  # In lower case, as git wants it.
        is_page = scheme.startswith("http") and not source.startswith("git+")
        return (is_page and _by_url(name, url, Web(url))) or Clone(name, url)
    except ValueError as error:
        raise ReprolensError(f"{name} is not a valid address.") from error


def _by_doi(name: str, doi: str) -> Origin:
    web = Web()
    if found := re.fullmatch(r"(?i)10\.5281/zenodo\.(\d+)[./]?", doi):
        return Zenodo(name, web, address("ZENODO"), found[1])
    if found := re.fullmatch(r"(?i)10\.6084/m9\.figshare\.(\d+)(?:\.v(\d+))?[./]?", doi):
        return Figshare(name, web, found[1], found[2])
    url = f"{address('DOI')}/{quote(doi)}"
    for _ in range(MAX_REDIRECTS):
        if not (target := web.redirect_from(url)):
            break
        if origin := _by_url(name, url := target, web):
            return origin
    raise ReprolensError(
        f"{name} leads to {shown(url)}, which is not a Zenodo record, Figshare item or Dataverse dataset."
    )


def _by_url(name: str, url: str, web: Web) -> Origin | None:
    parts = urlsplit(url)
    site, query = f"{parts.scheme}://{parts.netloc}", parse_qs(parts.query)
    if parts.path.lower().removesuffix("/content").endswith(SUFFIXES):
        return Download(name, web, url)
    if found := re.fullmatch(_ZENODO_PAGE, parts.path):
        draft = query.get("preview") == ["1"] or parts.path.startswith("/uploads/")
        return Zenodo(name, web, site, found[1] or found[2], query.get("token", [""])[0], draft)
    if found := re.fullmatch(_FIGSHARE_PAGE, parts.path):
        host = endpoint(url)[0]
        return Figshare(name, web, found[1], found[2], "" if f".{host}".endswith(".figshare.com") else host)
    if "persistentId" in query and (found := re.fullmatch(_DATAVERSE_PAGE, parts.path)):
        return Dataverse(name, web, site + found[1], query["persistentId"][0], query.get("version", [""])[0])
    if "token" in query and (found := re.fullmatch(_DATAVERSE_PREVIEW, parts.path)):
        return Dataverse(name, web, site + found[1], token=query["token"][0])
    if f".{parts.hostname}".endswith(".figshare.com") and parts.path.startswith("/s/"):
        raise ReprolensError("Figshare opens a private link only in a browser. Download the files there.")
    return None
