"""An address or identifier, taken apart once for all providers."""

import re
from urllib.parse import parse_qsl, unquote, urlsplit

from reprolens.sources.remote.web import Web

_DOI = r"(?i)(?:doi: ?|hdl:|(?:https?://)?(?:(?:www\.|dx\.)?doi\.org|hdl\.handle\.net)/|(?=10\.))(.+)"


class Link:
    """`site`, `host`, `path` and `query` are empty unless it is a web address, and `doi` unless it is one."""

    def __init__(self, name: str, text: str, web: Web | None = None) -> None:
        """`web` is that of the link which led here. Without one, this is the link that the user named."""
        self.name = name
        """The source as reports show it."""
        self.is_named = web is None
        doi = re.fullmatch(_DOI, text)
        self.doi = unquote(doi[1]).strip() if doi else ""
        if not (doi or re.match(r"(?i)[a-z0-9+]+://|[^/]+@[^/]+:|swh:", text)):
            text = f"https://{text}"
        # The scheme in lower case, as git wants it.
        self.url = re.sub(r"(?i)^[a-z0-9+]+(?=://)", lambda scheme: scheme[0].lower(), text)
        is_page = not doi and self.url.startswith(("http://", "https://"))
        parts = urlsplit(self.url if is_page else "")
        self.site = f"{parts.scheme}://{parts.netloc}" if is_page else ""
        self.host = parts.hostname or ""
        self.path = unquote(parts.path)
        self.query = dict(parse_qsl(parts.query))
        self.web = web or Web(self.site)

    def is_at(self, domain: str) -> bool:
        return f".{self.host}".endswith(f".{domain}")
