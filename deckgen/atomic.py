"""Writing one file whole, or not at all."""

import os
import shutil
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path


def write_atomically(path: Path, data: bytes, durable: bool = True, check: Callable[[], None] = lambda: None) -> None:
    """`check` runs last of all, and may raise to leave the old file. Only a cache can do without `durable`."""
    real = Path(os.path.realpath(path))  # a link stays a link
    real.parent.mkdir(parents=True, exist_ok=True)
    waiting = real.with_name(f".deckgen-{os.getpid()}-{threading.get_ident()}")
    try:
        with waiting.open("wb") as file:
            with suppress(OSError):  # there may be no old file, and some disks have no permissions
                shutil.copymode(real, waiting)
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        check()
        os.replace(waiting, real)
    finally:
        with suppress(OSError):
            waiting.unlink()
