"""Worker processes that end with the program that started them."""

import multiprocessing
import os
import threading
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress


def process_pool(count: int, start_method: str | None = None, niceness: int = 0) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(count, multiprocessing.get_context(start_method), _prepare, (niceness,))


def _prepare(niceness: int) -> None:
    with suppress(AttributeError):  # Windows has no nice
        os.nice(niceness)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A killed program's workers would wait for ever, holding their memory and the pipes of whoever ran it."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
