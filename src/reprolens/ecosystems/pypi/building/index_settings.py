"""The user's own installer settings, for the one step that downloads. They can hold credentials."""

import configparser
import os
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from reprolens.sandbox.job import Mount

_PASSED = re.compile(
    r"UV_(DEFAULT_INDEX|INDEX(_\w+)?|EXTRA_INDEX_URL|FIND_LINKS|HTTP_\w+|INSECURE_HOST|NATIVE_TLS"
    r"|SYSTEM_CERTS|OFFLINE|TORCH_BACKEND|CONFIG_FILE)|SSL_(CERT_FILE|CERT_DIR|CLIENT_CERT)|NETRC"
    r"|(?i:(https?|all|no)_proxy)"
)
_FROM_PIP = {
    "index-url": "UV_INDEX_URL",
    "extra-index-url": "UV_EXTRA_INDEX_URL",
    "find-links": "UV_FIND_LINKS",
    "trusted-host": "UV_INSECURE_HOST",
    "cert": "SSL_CERT_FILE",
}


def index_settings(*, with_netrc: bool = True) -> tuple[dict[str, str], tuple[Mount, ...], tuple[str, ...]]:
    """Variables, the files that they name, and options for uv. pip's settings count where uv has none."""
    variables = {name: value for name, value in os.environ.items() if value and _PASSED.fullmatch(name)}
    home = Path.home()
    config = Path(os.environ.get("XDG_CONFIG_HOME") or home / ".config")
    for name, paths in {
        "UV_CONFIG_FILE": (config / "uv/uv.toml", Path("/etc/uv/uv.toml")),
        "NETRC": (home / ".netrc",),
    }.items():
        if found := next((path for path in paths if os.access(path, os.R_OK)), None):
            variables.setdefault(name, str(found))
    if not with_netrc:
        variables.pop("NETRC", None)  # Its default entry would go to any host.
    options: tuple[str, ...] = ()
    if not variables.keys() & {"UV_DEFAULT_INDEX", "UV_INDEX_URL"}:
        pip = _pip_settings(home, config)
        for key, name in _FROM_PIP.items():
            if words := pip.get(key, "").split():
                variables.setdefault(name, ("," if key == "find-links" else " ").join(words))
        if pip.get("extra-index-url"):
            variables.setdefault("UV_INDEX_STRATEGY", "unsafe-best-match")  # as pip reads such a list
        if pip.get("no-index", "").lower() in ("1", "true", "yes", "on"):
            options = ("--no-index",)
    return variables, _named_files(variables), options


def _pip_settings(home: Path, config: Path) -> dict[str, str]:
    parser = configparser.RawConfigParser()
    paths = ["/etc/xdg/pip/pip.conf", "/etc/pip.conf", home / ".pip/pip.conf", config / "pip/pip.conf"]
    if (chosen := os.environ.get("PIP_CONFIG_FILE", "")) != os.devnull:
        with suppress(configparser.Error, UnicodeError):
            parser.read([*map(str, paths), chosen])
    settings = {
        key.replace("_", "-"): value
        for section in ("global", "install")
        if parser.has_section(section)
        for key, value in parser.items(section)
    }
    for key in (*_FROM_PIP, "no-index"):
        if (name := "PIP_" + key.upper().replace("-", "_")) in os.environ:
            settings[key] = os.environ[name]
    return settings


def _named_files(variables: dict[str, str]) -> tuple[Mount, ...]:
    paths = set()
    for name, value in variables.items():
        for word in re.split(r"[ ,]", value):
            path = unquote(word.removeprefix("file://")).rstrip("/")
            if path.startswith("/") and os.path.exists(path) and not name.endswith(("PASSWORD", "USERNAME")):
                # A local index keeps its files beside its pages.
                paths.add(os.path.dirname(path) if path.endswith("/simple") else path)
    shown = [path for path in paths if not any(path.startswith(f"{other}/") for other in paths)]
    return tuple(Mount(Path(path).resolve(), path) for path in sorted(shown) if path != "/")
