"""Where each service is, and the token that the user has for it."""

import os
from urllib.parse import urlsplit

Endpoint = tuple[str, int]

_ADDRESSES = {
    "DOI": "https://doi.org",
    "ZENODO": "https://zenodo.org",
    "FIGSHARE": "https://api.figshare.com",
    "SWH": "https://archive.softwareheritage.org",
    "DATAVERSE": "",
}


def address(service: str) -> str:
    """REPROLENS_<SERVICE>_URL names a mirror or a test instance."""
    return (os.environ.get(f"REPROLENS_{service}_URL") or _ADDRESSES[service]).rstrip("/")


def endpoint(url: str) -> Endpoint:
    parts = urlsplit(url)
    return parts.hostname or "", parts.port or (443 if parts.scheme == "https" else 80)


def configured_endpoints() -> set[Endpoint]:
    """Servers that the user has named in the environment, and so vouches for."""
    named = [os.environ.get(f"REPROLENS_{service}_URL", "") for service in _ADDRESSES]
    named += os.environ.get("REPROLENS_TRUSTED_URLS", "").replace(",", " ").split()
    return {endpoint(url if "://" in url else f"https://{url}") for url in named if url}


def credentials_for(url: str) -> dict[str, str]:
    """A token goes to its own service alone, wherever a redirect leads."""
    for service in ("ZENODO", "SWH", "DATAVERSE"):
        token = os.environ.get(f"REPROLENS_{service}_TOKEN", "").strip()
        if token and address(service) and url.startswith(f"{address(service)}/"):
            return (
                {"X-Dataverse-key": token} if service == "DATAVERSE" else {"Authorization": f"Bearer {token}"}
            )
    return {}
