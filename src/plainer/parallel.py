"""A lazy, ordered map over threads."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Value = TypeVar("Value")

_AHEAD_PER_THREAD = 8


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def ordered_map(
    function: Callable[[Item], Value], items: Iterable[Item], threads: int, shared: Executor | None = None
) -> Iterator[Value]:
    """Unlike `Executor.map`, this reads only a few items ahead, so the input may be endless.

    In a `shared` pool of so many threads it reads fewer still, so callers take turns however long their inputs are.
    """
    if threads == 1 and shared is None:
        yield from map(function, items)
        return
    pool = shared or ThreadPoolExecutor(threads, "plainer")
    ahead = threads + 1 if shared else threads * _AHEAD_PER_THREAD
    pending: deque[Future[Value]] = deque()
    try:
        for item in items:
            pending.append(pool.submit(function, item))
            if len(pending) >= ahead:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()
        if shared is None:
            pool.shutdown(wait=False)
