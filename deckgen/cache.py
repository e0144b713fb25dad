"""Prepared pictures and fonts, kept between runs. Losing or corrupting the cache only costs time."""

import contextlib
import hashlib
import os
import zlib
from collections.abc import Callable
from pathlib import Path

from deckgen.atomic import write_atomically
from deckgen.version import __version__


def digest(*parts: bytes | str) -> str:
    """A short name for some content."""
    total = hashlib.sha256()
    for part in parts:
        data = part.encode("utf-8", "surrogatepass") if isinstance(part, str) else part
        total.update(b"%d:" % len(data))
        total.update(data)
    return total.hexdigest()[:32]


def cache_folder() -> Path:
    if chosen := os.environ.get("DECKGEN_CACHE_DIR"):
        return Path(chosen)

    from platformdirs import user_cache_path

    return user_cache_path("deckgen", appauthor=False)


def cached(kind: str, key: str, make: Callable[[], bytes]) -> bytes:
    """What `make` returns, remembered under `key`, which must cover everything it depends on."""
    path = cache_folder() / kind / digest(__version__, key)
    with contextlib.suppress(OSError):
        stored = path.read_bytes()
        if stored[:4] == _checksum(path, stored[4:]):
            return stored[4:]
    data = make()
    with contextlib.suppress(OSError):
        write_atomically(path, _checksum(path, data) + data, durable=False)
    return data


def _checksum(path: Path, data: bytes) -> bytes:
    return zlib.crc32(data, zlib.crc32(path.name.encode())).to_bytes(4)
