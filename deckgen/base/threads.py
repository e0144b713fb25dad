"""Threads for work that releases the GIL, such as decoding photos."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor

_MOST_THREADS = 4  # each holds a photo or a file in memory
PDFIUM = threading.Lock()  # PDFium is not thread-safe, so whoever calls it holds this


def thread_pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS))
