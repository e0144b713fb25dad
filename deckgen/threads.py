"""Threads for work that Python's lock does not hold up, such as decoding photos."""

import os
from concurrent.futures import ThreadPoolExecutor

_MOST = 4  # each holds a photo or a file in memory


def thread_pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST))
