"""Where each service is, and the token that the user has for it."""

import os
from urllib.parse import urlsplit

from msgspec import Struct

Endpoint = tuple[str, int]
BEARER = "Authorization: Bearer "

_services: list[Service] = []


class Service(Struct, frozen=True):
    """REPROLENS_<NAME>_URL names a mirror or a test instance, and REPROLENS_<NAME>_TOKEN holds a token."""

    name: str
    public_address: str = ""
    token_header: str = ""
    """As 'Authorization: Bearer '. Empty if the service takes no token."""

    def __post_init__(self) -> None:
        _services.append(self)

    @property
    def address(self) -> str:
        return (os.environ.get(f"REPROLENS_{self.name}_URL") or self.public_address).rstrip("/")


def endpoint(url: str) -> Endpoint:
    parts = urlsplit(url)
    return parts.hostname or "", parts.port or (443 if parts.scheme == "https" else 80)


def configured_endpoints() -> set[Endpoint]:
    """Servers that the user has named in the environment, and so vouches for."""
    named = [os.environ.get(f"REPROLENS_{service.name}_URL", "") for service in _services]
    named += os.environ.get("REPROLENS_TRUSTED_URLS", "").replace(",", " ").split()
    return {endpoint(url if "://" in url else f"https://{url}") for url in named if url}


def credentials_for(url: str) -> dict[str, str]:
    """A token goes to its own service alone, wherever a redirect leads."""
    for service in _services:
        token = os.environ.get(f"REPROLENS_{service.name}_TOKEN", "").strip()
        if token and service.token_header and service.address and url.startswith(f"{service.address}/"):
            header, _, scheme = service.token_header.partition(": ")
            return {header: scheme + token}
    return {}
