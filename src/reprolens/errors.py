"""The errors that users are meant to see."""

from collections.abc import Iterator
from contextlib import contextmanager


class ReprolensError(Exception):
    """Bad usage or input. The message names the cause and, where there is one, the remedy."""


class UnreadableError(ReprolensError):
    """One file could not be read. A scan lists it with this reason and goes on."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import in the block into a one-line install hint."""
    try:
        yield
    except ModuleNotFoundError as error:
        if (error.name or "").startswith("reprolens"):
            raise
        raise ReprolensError(
            f"This needs the '{extra}' extra ({error.name} is missing). "
            f'In the reprolens folder, run: pip install ".[{extra}]"'
        ) from error
