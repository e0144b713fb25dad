"""Prepared pictures and fonts, kept between runs. Losing or corrupting the cache only costs time."""

import contextlib
import os
import zlib
from collections.abc import Callable
from pathlib import Path

from deckgen.base import limits
from deckgen.base.files import write_atomically
from deckgen.base.hashes import digest
from deckgen.base.version import __version__

_TRIMS_PER_FILL = 100  # on average, while enough is written to fill the cache
_TRIMMED_SHARE = 0.8  # of the limit, after a trim


def _cache_folder() -> Path:
    if chosen := os.environ.get("DECKGEN_CACHE_DIR"):
        return Path(chosen)

    from platformdirs import user_cache_path

    return user_cache_path("deckgen", appauthor=False)


def cached(kind: str, key: str, make: Callable[[], bytes]) -> bytes:
    """What `make` returns, cached under `key`, which must cover everything it depends on."""
    path = _cache_folder() / kind / digest(__version__, key)
    with contextlib.suppress(OSError):
        stored = path.read_bytes()
        if stored[:4] == _checksum(path, stored[4:]):
            with contextlib.suppress(OSError):  # a cache that cannot be written can still be read
                os.utime(path)
            return stored[4:]
    data = make()
    with contextlib.suppress(OSError):
        write_atomically(path, _checksum(path, data) + data, durable=False)
        # Trimming is slow, so only some writes do it, large ones more often. The hash serves as a random number.
        if int(path.name[:8], 16) / 16**8 < _TRIMS_PER_FILL * len(data) / limits.CACHE_BYTES:
            _trim(_cache_folder())
    return data


def _trim(folder: Path) -> None:
    """Removes the entries that have gone unused longest, until there is room to spare."""
    entries = []
    for path in folder.glob("*/" + "[0-9a-f]" * 32):
        with contextlib.suppress(OSError):  # another build may be trimming too
            status = path.stat()
            entries.append((status.st_mtime_ns, status.st_size, path))
    excess = sum(size for _, size, _ in entries) - _TRIMMED_SHARE * limits.CACHE_BYTES
    for _, size, path in sorted(entries):
        if excess <= 0:
            break
        with contextlib.suppress(OSError):
            stored = path.read_bytes()
            if stored[:4] == _checksum(path, stored[4:]):  # the folder may be shared with other programs
                path.unlink()
                excess -= size


def _checksum(path: Path, data: bytes) -> bytes:
    return zlib.crc32(data, zlib.crc32(path.name.encode())).to_bytes(4)
