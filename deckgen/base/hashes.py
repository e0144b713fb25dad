"""Hashes of content and of files."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

_SHORT = 32  # hex digits


def digest(*parts: bytes | str) -> str:
    """A short hash of some content."""
    total = hashlib.sha256()
    for part in parts:
        data = part.encode("utf-8", "surrogatepass") if isinstance(part, str) else part
        total.update(b"%d:" % len(data))
        total.update(data)
    return total.hexdigest()[:_SHORT]


def file_digest(path: Path) -> str:
    """The `digest` of a file, without holding it in memory. Empty when there is no such file to read."""
    with suppress(OSError, ValueError):
        return checksum(path, b"%d:" % path.stat().st_size)[:_SHORT]
    return ""


def checksum(path: Path, prefix: bytes = b"") -> str:
    """A file's SHA-256. Empty when there is no such file to read."""
    with suppress(OSError):
        if os.path.isfile(path):
            with path.open("rb") as file:
                return hashlib.file_digest(file, lambda: hashlib.sha256(prefix)).hexdigest()
    return ""
