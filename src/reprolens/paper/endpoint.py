"""A client for an OpenAI-compatible endpoint. Only the address that the user named is contacted."""

import re
from typing import Annotated, Any
from urllib.parse import urlsplit

import msgspec
from msgspec import Meta, Struct
lazy import urllib3

from reprolens.errors import ReprolensError

MAX_REPLY = 16 * 2**20
RETRIES = 5
LONGEST_WAIT = 120
_ALWAYS_FITS = 6_000
_MOST_CHARACTERS_A_TOKEN = 6
_TOO_LONG = re.compile(r"context|too (?:long|large)|token limit|maximum.{0,30}(?:tokens|length)", re.I)
_UNFINISHED: dict[str | None, str] = {
    "content_filter": "its content filter stopped the model",
    "error": "the model failed while it wrote",
}


class TooLongError(ReprolensError):
    """The prompt does not fit the model's context."""


class Endpoint(Struct, frozen=True):
    """`url` is the base address, such as http://localhost:8080/v1."""

    url: str
    model: str
    key: str | None = None
    chunk: int = 24_000
    """The most characters of a paper in one request. It is halved while the model finds it too long."""
    timeout: float = 900
    """Seconds to wait for one answer."""
    max_tokens: int | None = None
    """The most tokens of one answer, reasoning included. None leaves it to the server."""

    def __post_init__(self) -> None:
        try:
            parts = urlsplit(self.url)
            valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            valid = False
        if not valid or parts.username is not None:
            raise ReprolensError(
                "The endpoint must be an address such as http://localhost:8080/v1, with no password in it."
            )
        if self.key and not re.fullmatch("[!-~]+", self.key):
            raise ReprolensError("The endpoint's key holds a space or a character that no key has.")

    def __repr__(self) -> str:
        return f"Endpoint(model={self.model!r})"


class _Part(Struct):
    text: str = ""


class _Message(Struct):
    content: str | list[_Part] | None = None
    refusal: str | None = None


class _Choice(Struct):
    message: _Message
    finish_reason: str | None = None


class _Usage(Struct):
    prompt_tokens: int | None = None


class _Reply(Struct):
    choices: Annotated[list[_Choice], Meta(min_length=1)]
    usage: _Usage | None = None


def _was_cut(usage: _Usage | None, characters: int) -> bool:
    """Ollama cuts a prompt down to its context, a power of two, and only the count of tokens shows it."""
    tokens = usage and usage.prompt_tokens
    if not tokens or characters < _ALWAYS_FITS:
        return False
    return tokens.bit_count() == 1 or characters > _MOST_CHARACTERS_A_TOKEN * tokens


def _is_too_long(status: int, said: str) -> bool:
    if status == 429:  # OpenAI's answer to one request that is above the account's tokens a minute
        return "request too large" in said.lower()
    return status == 413 or (status in (400, 422) and bool(_TOO_LONG.search(said)))


class Chat:
    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        parts = urlsplit(endpoint.url)
        path = parts.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
        self.url = parts._replace(path=f"{path}/chat/completions").geturl()
        self.host = parts.netloc
        self.refused: set[str] = set()
        """Options that this server does not take."""

    def ask(self, messages: list[dict[str, str]], schema: dict[str, Any]) -> str:
        """The model's answer, which may be empty."""
        options: dict[str, Any] = {
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "ratings", "strict": True, "schema": schema},
            },
            "temperature": 0,
        }
        while True:
            if self.endpoint.max_tokens:  # OpenAI's reasoning models take the limit only under a newer name.
                name = "max_completion_tokens" if "max_tokens" in self.refused else "max_tokens"
                options[name] = self.endpoint.max_tokens
            sent = {name: value for name, value in options.items() if name not in self.refused}
            status, body = self._post({"model": self.endpoint.model, "messages": messages, **sent})
            if status == 200:
                break
            said = self._quoted(body)
            named = [name for name in sent if name in said.replace("json_schema", "response_format")]
            if status in (400, 422) and named:
                self.refused.update(named)
            elif _is_too_long(status, said):
                raise TooLongError(f"{self.host} finds even a short passage too long: {said[:200]}")
            else:
                hint = " Check REPROLENS_LLM_KEY." if status in (401, 403) else ""
                raise ReprolensError(f"{self.host} answered with HTTP {status}: {said[:200]}{hint}")
        try:
            reply = msgspec.json.decode(body, type=_Reply)
        except msgspec.DecodeError, UnicodeError, RecursionError:
            # A web page at a wrong address, or an error that came after the status was sent.
            said = self._quoted(body)[:200] or "an empty reply"
            raise ReprolensError(f"{self.host} answered with no chat completion: {said}") from None
        if _was_cut(reply.usage, sum(len(message["content"]) for message in messages)):
            raise TooLongError(
                f"{self.host} reads only a part of each request. Give the model a larger context."
            )
        message, ending = reply.choices[0].message, reply.choices[0].finish_reason
        if why := "the model refused" if message.refusal else _UNFINISHED.get(ending):
            raise ReprolensError(f"{self.host} gave no whole answer: {why}.")
        content = message.content or ""
        text = content if isinstance(content, str) else "".join(part.text for part in content)
        if ending == "length" and "}" not in re.sub(r"(?s)<think>.*?(?:</think>|\Z)", "", text):
            raise TooLongError(
                f"{self.host} gave no answer: the model used up its tokens before it had one. "
                "Raise --llm-max-tokens, or give the model a larger context."
            )
        return text

    def _quoted(self, body: bytes) -> str:
        said = " ".join(body.decode(errors="replace").split())
        return said.replace(self.endpoint.key, "[hidden]") if self.endpoint.key else said

    def _post(self, request: dict[str, Any]) -> tuple[int, bytes]:
        headers = {"Content-Type": "application/json"}
        if self.endpoint.key:
            headers["Authorization"] = f"Bearer {self.endpoint.key}"
        retries = urllib3.Retry(
            total=RETRIES,
            connect=1,
            read=1,
            allowed_methods=None,
            status_forcelist=(408, 429, 500, 502, 503, 504, 529),
            backoff_factor=0.5,
            retry_after_max=LONGEST_WAIT,
            raise_on_status=False,
        )
        try:
            # A redirect would take the paper and the key to an address that the user did not name.
            with urllib3.PoolManager(timeout=urllib3.Timeout(connect=15, read=self.endpoint.timeout)) as pool:
                reply = pool.request(
                    "POST",
                    self.url,
                    body=msgspec.json.encode(request),
                    headers=headers,
                    retries=retries,
                    redirect=False,
                    preload_content=False,
                )
                with reply:
                    return reply.status, reply.read(MAX_REPLY)
        except urllib3.exceptions.HTTPError as error:
            cause = str(getattr(error, "reason", None) or error).rpartition(": ")[2]
            raise ReprolensError(f"No answer from {self.host}: {cause}") from error
