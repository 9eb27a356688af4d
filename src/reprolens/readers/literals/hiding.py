"""Takes known secrets out of text, in a time that does not grow with their number."""

from collections import defaultdict
from collections.abc import Iterable

_FEW = 200
"""So many secrets are sought one by one more quickly than by a look at every offset."""
_START = 5


class Hider:
    def __init__(self, secrets: Iterable[str], mark: str) -> None:
        self._secrets = frozenset(filter(None, secrets))
        self._mark = mark
        self._short = [secret for secret in self._secrets if len(secret) < _START]
        self._lengths: dict[str, set[int]] = defaultdict(set)
        for secret in self._secrets:
            self._lengths[secret[:_START]].add(len(secret))

    def hide(self, text: str) -> str:
        # Longest first, so that hiding one cannot leave a piece of another.
        for secret in sorted(self.found_in(text), key=lambda secret: (-len(secret), secret)):
            text = text.replace(secret, self._mark)
        return text

    def found_in(self, text: str) -> Iterable[str]:
        if len(self._secrets) <= _FEW:
            return filter(text.__contains__, self._secrets)
        pieces = (
            text[offset : offset + length]
            for offset in range(len(text))
            for length in self._lengths.get(text[offset : offset + _START], ())
        )
        return self._secrets.intersection(pieces).union(filter(text.__contains__, self._short))
