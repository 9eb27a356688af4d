"""How sources are spelled."""

import hashlib
import os
import re

_REMOTE = r"""(?ix) \s* (?: [a-z][a-z0-9+]+:// | doi: | hdl: | swh:1: | 10\.\d{4,9}/ | [\w.-]+@[\w.-]+:
    | (?:[a-z0-9-]+\.)+ (?:com|org|net|io|edu|gov|science|co)/ )"""
_LOGINS = (
    # A password with a slash in it, which makes the address invalid. A port, as in host:80/a@v1, is none.
    r"(://)[^/:@\s\[]+:(?!\d*/)[^/@\s]*/[^@\s]*@",
    r"(?i)(https?://)[^/\s]*@",
    r"(://[^/:@\s]+):[^/\s]*(?=@)",
)
_SECRET_PARAMETER = r"""(?ix) ( [?&] (?: [\w.-]* (?:token|key|secret|signature|credential|password|jwt|ticket)
    | sig | pass | passwd | pwd | auth | authorization | code | private_link | view_only ) = ) [^&\#\s]+"""
# Share links, in which the path is the secret.
_SECRET_PATH = r"""(?ax) ( datadryad\.org/(?:stash/)?share/ (?:LINK_NOT_FOR_PUBLICATION/)?+
    | figshare\.com/s/ | box\.com/s/ | dropbox\.com/(?:sh?|scl/f[io])/ | /index\.php/s/
    | (?:drive|docs)\.google\.com/[\w/]{0,40}?(?:d|folders)/ ) (?!hidden-) ([\w-]{8,})"""
HIDDEN = "hidden"

ARCHIVE_SUFFIXES = (
    ".zip", ".7z", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tbz2", ".tbz", ".tar.xz", ".txz",
    ".tar.zst", ".tzst",
)  # fmt: skip
UNOPENED_SUFFIXES = (".rar",)
"""Archives that cannot be opened."""
ZIP_ENCODING = "cp437"
"""What the zip format prescribes for unmarked names. It keeps every byte, so it can be undone."""


def is_remote(source: str) -> bool:
    return re.match(_REMOTE, source) is not None


def shown(text: str) -> str:
    """A source, or a message about one, without the passwords and tokens that a URL can hold."""
    if "://" in text:
        for login in _LOGINS:
            text = re.sub(login, r"\1", text)
        text = re.sub(r"(?<=/privateUrlDatasetVersion/)[\w-]+", HIDDEN, text)  # Dataverse's preview token
    if "/" in text:
        text = re.sub(_SECRET_PATH, _stand_in, text)
    if "?" in text:
        text = re.sub(_SECRET_PARAMETER, rf"\1{HIDDEN}", text)
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


def _stand_in(secret: re.Match[str]) -> str:
    """The token is all that tells two such links apart, so a few digits of its hash take its place."""
    return f"{secret[1]}{HIDDEN}-{hashlib.sha256(secret[2].encode()).hexdigest()[:6]}"


def with_refs(source: str) -> list[tuple[str, str]]:
    """Every way to read `source` as PLACE@REF or PLACE#REF, shortest place first."""
    return [(source[:at], source[at + 1 :]) for at, sign in enumerate(source[:-1]) if at and sign in "@#"]


def absolute(source: str, base: str = "") -> str:
    """A spelling that means the same from any working folder. A path is first sought in `base`."""
    path = os.path.expanduser(source)
    spellings = (path, path.replace("\\", "/"))  # A list may have been written on Windows.
    candidates = [os.path.join(folder, spelling) for folder in (base, "") for spelling in spellings]
    found = next(filter(os.path.exists, candidates), None)
    return source.strip() if not found and is_remote(source) else os.path.abspath(found or candidates[0])
