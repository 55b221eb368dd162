"""Runs tasks on an executor, and makes worker processes that end with the program that started them."""

import gc
import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Item = TypeVar("Item")
Result = TypeVar("Result")

_BATCHES_UNDER_WAY = 16


def in_order(
    executor: "Executor | None", task: Callable[[Item], Result], batches: Iterable[Item]
) -> Generator[Result, None, None]:
    if executor is None:
        yield from map(task, batches)
        return
    # Executor.map is not used, because it would read the whole corpus into its queue.
    under_way: deque[Future[Result]] = deque()
    try:
        for batch in batches:
            under_way.append(executor.submit(task, batch))
            if len(under_way) >= _BATCHES_UNDER_WAY or under_way[0].done():
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()
    finally:
        for future in under_way:
            future.cancel()


def process_pool(count: int, start_method: str | None = None, niceness: int = 0) -> "Executor":
    import multiprocessing  # These two are slow to import, and most commands do not need them.
    from concurrent.futures import ProcessPoolExecutor

    return ProcessPoolExecutor(count, multiprocessing.get_context(start_method), _prepare, (niceness,))


def collect_rarely() -> None:
    """A corpus's tables are large and have no cycles. Collecting as often as usual can take a quarter of the time."""
    gc.set_threshold(200_000, 20)


def _prepare(niceness: int) -> None:
    with suppress(AttributeError):  # Windows has no nice
        os.nice(niceness)
    gc.freeze()
    collect_rarely()
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A killed program's workers would wait for ever, holding their memory and the pipes of whoever ran it."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
