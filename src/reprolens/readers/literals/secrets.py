"""Finds real-looking passwords, keys and tokens."""

import re
from functools import cache, lru_cache

from reprolens.facts.code import Secret
from reprolens.knowledge.vocabulary import table, words
from reprolens.model.location import Location
from reprolens.readers.literals.addresses import file_kind

MIN_PASSWORD = 6
MIN_KEY = 12
MAX_SECRET = 4096
_TEMPLATES = ("\0", "${", "$(", "{{", "{}", "%s", "%(", "://", "()", "['", '["')


_NAME_PARTS = ("pass", "pw", "secret", "token", "key", "credential", "authoriz")


@cache
def _shapes() -> dict[str, str]:
    """Each mark with the pattern of its token."""
    return {mark: shape for marks, shape in table("secrets")["shapes"].items() for mark in marks.split()}


@cache
def _marks() -> re.Pattern[str]:
    """One search that rules out any token in a short string."""
    return re.compile("|".join(map(re.escape, _shapes())))


@cache
def _assignment() -> re.Pattern[str]:
    """`name = value`, `name: value` or `--name value`, where the name ends as a secret's does."""
    return re.compile(
        r"""(?:word|wd|phrase|pass|pw|secret|token|key|credentials?|authorization)
        (?P<sign>["']?\]?[ \t]{0,40}(?:<-|=>|:=|[=:])[ \t]{0,40}|[ ])
        (?:[rbu]?"(?P<double>[^"\n]{6,4096})"|[rbu]?'(?P<single>[^'\n]{6,4096})'
          |(?P<bare>(?:bearer[ ]|basic[ ]|token[ ])?[^\s"',;&)]{6,4096}))""",
        re.VERBOSE,
    )


@lru_cache(maxsize=4096)
def kind_of_name(name: str) -> str | None:
    parts = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name[-80:])
    if not parts:
        return None
    last, joined = parts[-1].lower(), "".join(parts).lower()
    if last in words("secrets", "short_password_names"):
        # Alone, or after a word such as "db". Else it may be a filter's pass or a pulse width.
        return "password" if not parts[1:] or parts[-2].lower() in words("secrets", "accounts") else None
    if last == "pwd" or joined.endswith(tuple(words("secrets", "password_names"))):
        return "password"
    return "key" if joined.endswith(tuple(words("secrets", "key_names"))) else None


def is_secret_name(name: str) -> bool:
    return kind_of_name(name) is not None


def _is_placeholder(value: str) -> bool:
    lower = value.lower()
    # A short word turns up in a long random key by chance.
    shortest = 5 if len(value) >= 32 and len(set(value)) > 20 else 0
    return (
        value[0] in "<[{$%"
        or len(set(value)) < 4
        or any(mark in value for mark in _TEMPLATES)
        or any(word in lower and len(word) >= shortest for word in words("secrets", "placeholders"))
    )


def _looks_real(name: str, value: str) -> bool:
    kind = kind_of_name(name)
    if kind is None:
        return False
    value = value.removeprefix("Bearer ").removeprefix("Basic ").removeprefix("Token ")
    if not (MIN_PASSWORD if kind == "password" else MIN_KEY) <= len(value) <= MAX_SECRET:
        return False
    if len(value.split()) != 1 or _is_placeholder(value) or file_kind(value):
        return False
    if value.startswith(("./", "../", "~/")) or (value[0] == "/" and value.count("/") > 1):
        return False
    # Words joined by separators name something: an environment variable, a field, a file.
    if re.fullmatch(r"[A-Z]+\d?(?:_[A-Z]+\d?)*|[A-Z]?[a-z]+(?:[-_./][A-Za-z]+\d?)*", value):
        return False
    if re.fullmatch(r"#[0-9A-Fa-f]{6,8}", value):  # A colour, as for PASS and FAIL in a plot.
        return False
    has_digit = any(character.isdigit() for character in value)
    if kind == "password":
        return has_digit or not value.isalpha() or is_scrambled(value)
    return (has_digit and not value.isdigit()) or is_scrambled(value)


def is_scrambled(value: str) -> bool:
    """Its letter case changes more often than in camelCase."""
    return len(re.findall(r"[a-z][A-Z]", value)) * 6 > len(value)


def tokens_in(text: str) -> list[tuple[int, str]]:
    """The offset and text of each secret that its shape gives away."""
    shapes = dict.fromkeys(shape for mark, shape in _shapes().items() if mark in text)
    found = [(m.start(), m[m.lastindex or 0]) for shape in shapes for m in re.finditer(shape, text)]
    return [(at, token) for at, token in found if token.startswith("-----") or not _is_placeholder(token)]


def assignments_in(text: str) -> list[tuple[int, str, str]]:
    """The offset, name and value of each secret that text gives to a name."""
    if "=" not in text and ":" not in text and "--" not in text and "<-" not in text:
        return []
    found = []
    # Lowering other letters may change the length, and with it the offsets.
    lower = text.lower() if text.isascii() else text.encode("ascii", "replace").decode().lower()
    if not any(map(lower.__contains__, _NAME_PARTS)):
        return []
    for match in _assignment().finditer(lower):
        before = text[max(0, match.start() - 60) : match.start("sign")]
        name = re.split(r"[^\w.-]", before)[-1]
        value = text[slice(*match.span(match.lastgroup or 0))]
        is_code = match.lastgroup == "bare" and re.match(r"[A-Za-z_][\w.]*[(\[]", value)
        if (match["sign"] != " " or name.startswith("--")) and not is_code and _looks_real(name, value):
            found.append((match.start(), name, value))
    return found


def is_secret(name: str, value: str) -> bool:
    """Whether `value`, given to `name`, looks like a working credential. Placeholders do not."""
    return _looks_real(name, value) or bool(tokens_in(value))


def secrets_of(text: str, name: str = "") -> list[tuple[str, str]]:
    """The name and value of each secret in one string literal."""
    if name and _looks_real(name, text):
        return [(name, text)]
    if len(text) < 15:
        return []
    if _marks().search(text) and (tokens := tokens_in(text)):
        return [(name or "token", token) for _, token in tokens]
    return [(inner, value) for _, inner, value in assignments_in(text)]


def config_secrets(path: str, text: str) -> tuple[Secret, ...]:
    """The secrets in a .env, YAML, JSON, INI or TOML file. One in a comment has leaked too."""
    found = [(offset, "token", token) for offset, token in tokens_in(text)]
    found += assignments_in(text)
    secrets: dict[str, Secret] = {}
    line, counted = 1, 0
    for offset, name, value in sorted(found):
        line, counted = line + text.count("\n", counted, offset), offset
        secrets.setdefault(value, Secret(name, value, Location(path, None, line)))
    return tuple(secrets.values())
