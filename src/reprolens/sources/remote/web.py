"""HTTP for sources: patient with busy services, and never led to a private address."""

import ipaddress
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any
from urllib.parse import unquote, urljoin, urlsplit
from urllib.request import getproxies, proxy_bypass

import msgspec
import urllib3
from urllib3 import BaseHTTPResponse
from urllib3.exceptions import ConnectTimeoutError, HTTPError, MaxRetryError

from reprolens.errors import ReprolensError
from reprolens.sources.names import shown
from reprolens.sources.origin import AbsentError, UnavailableError
from reprolens.sources.remote.services import Endpoint, configured_endpoints, credentials_for, endpoint
from reprolens.sources.scratch import CHUNK_BYTES, Scratch
from reprolens.sources.settings import number_setting
from reprolens.version import __version__

MAX_REDIRECTS = 10
DEFAULT_MAX_WAIT = 120
MAX_JSON_BYTES = 128 * 2**20
_DOWNLOAD_TRIES = 3
_BUSY = (429, 500, 502, 503, 504)
_TIMEOUT = urllib3.Timeout(connect=15, read=120)
_NAT64 = ipaddress.ip_network("64:ff9b::/96")


class RefusedError(AbsentError):
    def __init__(self, url: str, status: int) -> None:
        meaning = {401: "needs a login", 403: "is not open to us", 404: "was not found", 410: "was withdrawn"}
        super().__init__(f"{shown(url)} {meaning.get(status, 'was refused')} (HTTP {status}).")
        self.url, self.status = url, status


def is_public(address: str) -> bool:
    """False for loopback, private, link-local and other special addresses, however IPv6 wraps them."""
    ip = ipaddress.ip_address(address.partition("%")[0])
    if isinstance(ip, ipaddress.IPv6Address):
        translated = ipaddress.IPv4Address(int(ip) & 0xFFFFFFFF) if ip in _NAT64 else None
        ip = ip.ipv4_mapped or ip.sixtofour or translated or ip
    return ip.is_global and not (ip.is_multicast or ip.is_reserved or getattr(ip, "is_site_local", False))


class _RateLimitError(UnavailableError):
    def __init__(self, seconds: float) -> None:
        super().__init__(f"The service's rate limit is reached. Try again in {seconds / 60:.0f} minutes.")
        self.until = time.time() + seconds


_closed_until: dict[Endpoint, float] = {}
"""So that a batch does not go on asking a service that has told it to wait."""


class _Patience(urllib3.Retry):
    def get_retry_after(self, response: BaseHTTPResponse) -> float | None:
        """Zenodo and Software Heritage say when their limit ends as a Unix time."""
        if response.status not in (429, 503):
            return None
        wait = super().get_retry_after(response)
        if wait is None and (reset := response.headers.get("X-RateLimit-Reset", "")).isdecimal():
            wait = max(int(reset) - time.time(), 0)
        if wait and wait > number_setting("REPROLENS_MAX_WAIT", DEFAULT_MAX_WAIT):
            raise _RateLimitError(wait)
        return wait


_RETRY = _Patience(
    5,
    connect=1,
    other=0,
    allowed_methods=None,
    status_forcelist=_BUSY,
    backoff_factor=0.5,
    raise_on_status=False,
)


class Web:
    """The server of the URL that the user `named` may be anywhere. Any that it points to must be public."""

    def __init__(self, named: str = "") -> None:
        self._trusted = configured_endpoints()
        if named:
            host, port = endpoint(named)
            self._trusted |= {(host, port), (host, 443 if port == 80 else port)}
        self._addresses: dict[str, list[str]] = {}
        self._pools = urllib3.PoolManager()

    def json[T](self, url: str, shape: type[T], method: str = "GET") -> T:
        with self.open(url, method, accept="application/json") as (response, _):
            data = response.read(MAX_JSON_BYTES + 1, decode_content=False)
        try:
            return msgspec.json.decode(data, type=shape)
        except (msgspec.DecodeError, RecursionError) as error:
            raise UnavailableError(f"{shown(url)} did not answer as expected: {error}") from error

    def download(self, url: str, file: IO[bytes], scratch: Scratch) -> None:
        """Replace the content of `file`. A transfer that breaks off is started again."""
        for tries_left in reversed(range(_DOWNLOAD_TRIES)):
            file.seek(0)
            file.truncate()
            with self.open(url) as (response, _):
                scratch.require_room(response.length_remaining or 0)
                try:
                    for chunk in response.stream(CHUNK_BYTES, decode_content=False):
                        scratch.require_room(file.tell() + len(chunk))
                        file.write(chunk)
                    file.flush()
                    return
                except HTTPError:
                    if not tries_left:
                        raise

    @contextmanager
    def open(
        self, url: str, method: str = "GET", accept: str = "*/*"
    ) -> Iterator[tuple[BaseHTTPResponse, str]]:
        """The response, and its URL after redirects."""
        for _ in range(MAX_REDIRECTS):
            with self._hop(url, method, accept) as response:
                if not (location := response.get_redirect_location()):
                    yield response, url
                    return
                url = urljoin(url, location)
        raise ReprolensError(f"{shown(url)}: more than {MAX_REDIRECTS} redirects.")

    def redirect_from(self, url: str) -> str | None:
        with self._hop(url, "GET", "*/*") as response:
            location = response.get_redirect_location()
            return urljoin(url, location) if location else None

    def allowed_addresses(self, url: str) -> list[str]:
        """Looked up once, and connected to by number, so a name cannot change its address after the check."""
        host, port = endpoint(url)
        if urlsplit(url).scheme not in ("http", "https") or not host:
            raise ReprolensError(f"Refused to follow {shown(url)}: it is not an http or https address.")
        if host not in self._addresses:
            try:
                found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
            except OSError as error:
                if not _proxy_for(url):  # Behind a proxy, only the proxy may know outside names.
                    raise UnavailableError(f"Cannot find the server {host}: {error.strerror}.") from error
                found = []
            self._addresses[host] = list(dict.fromkeys(str(entry[4][0]) for entry in found))
        if (host, port) not in self._trusted and not all(map(is_public, self._addresses[host])):
            raise ReprolensError(
                f"Refused to follow {shown(url)}: it is a private address. "
                "If you trust that server, add it to REPROLENS_TRUSTED_URLS."
            )
        return self._addresses[host]

    @contextmanager
    def _hop(self, url: str, method: str, accept: str) -> Iterator[BaseHTTPResponse]:
        try:
            if (wait := _closed_until.get(endpoint(url), 0) - time.time()) > 0:
                raise _RateLimitError(wait)
            with self._send(url, method, accept) as response:
                if response.status in _BUSY:
                    raise UnavailableError(f"{shown(url)} stays busy or broken (HTTP {response.status}).")
                if response.status != 200 and not response.get_redirect_location():
                    raise RefusedError(url, response.status)
                yield response
        except _RateLimitError as error:
            _closed_until[endpoint(url)] = error.until
            raise
        except HTTPError as error:
            cause: BaseException = getattr(error, "reason", None) or error
            raise UnavailableError(shown(f"Cannot fetch {url}: {cause.__cause__ or cause}")) from error
        except ValueError as error:
            raise ReprolensError(f"{shown(url)} is not a valid address.") from error

    def _send(self, url: str, method: str, accept: str) -> BaseHTTPResponse:
        addresses = self.allowed_addresses(url)
        parts, (host, port) = urlsplit(url), endpoint(url)
        login = parts.username and f"{unquote(parts.username)}:{unquote(parts.password or '')}"
        headers = urllib3.make_headers(user_agent=f"reprolens/{__version__}", basic_auth=login or None)
        headers |= {"Accept": accept, "Host": parts.netloc.rpartition("@")[2], **credentials_for(url)}
        if accept == "application/json":
            headers["Content-Type"] = accept  # Dryad asks for it even where there is no body.
        options: dict[str, Any] = {
            "headers": headers,
            "retries": _RETRY,
            "timeout": _TIMEOUT,
            "redirect": False,
            "preload_content": False,
        }
        if proxy := _proxy_for(url):
            login = unquote(urllib3.util.parse_url(proxy).auth or "")
            through = urllib3.ProxyManager(
                proxy, proxy_headers=urllib3.make_headers(proxy_basic_auth=login or None)
            )
            return through.urlopen(method, url, **options)
        target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
        certified = {"server_hostname": host} if parts.scheme == "https" else {}

        def send_to(address: str) -> BaseHTTPResponse:
            pool = self._pools.connection_from_host(address, port, parts.scheme, certified)
            return pool.urlopen(method, target, **options)

        for address in addresses[:-1]:
            try:
                return send_to(address)
            except MaxRetryError as error:
                if not isinstance(error.reason, ConnectTimeoutError):
                    raise
        return send_to(addresses[-1])


def _proxy_for(url: str) -> str | None:
    parts = urlsplit(url)
    proxy = getproxies().get(parts.scheme)
    if not proxy or proxy_bypass(parts.hostname or ""):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"
