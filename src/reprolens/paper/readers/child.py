"""The limits under which a paper is parsed."""

from collections.abc import Callable

from reprolens import workers

SECONDS = 30.0
MEMORY = 2 * 2**30
start_early, stop_children = workers.start_early, workers.stop_idle_workers


def run_limited[T](function: Callable[..., T], *arguments: object) -> T:
    return workers.run_limited(function, *arguments, seconds=SECONDS, memory=MEMORY)
