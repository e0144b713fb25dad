"""Names for new files that every system accepts, since decks move between computers."""

import re
from collections.abc import Iterator
from itertools import count

_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f\ud800-\udfff]')
_DEVICE = re.compile(r"\A(?:con|prn|aux|nul|com[0-9]|lpt[0-9])(?=\.|\Z)", re.IGNORECASE)


def is_device_name(name: str) -> bool:
    """Windows keeps these for devices, whatever ending follows."""
    return bool(_DEVICE.match(name))


def portable_name(name: str) -> str:
    """As near to `name` as Windows allows."""
    return _DEVICE.sub(r"\g<0>_", _FORBIDDEN.sub("_", name))


def sent_name(name: str) -> str:
    """The name of an uploaded file, without any folders that were sent with it."""
    return re.split(r"[/\\]", name)[-1]


def numbered(stem: str, pattern: str = "{}-{}") -> Iterator[str]:
    """`stem`, then `stem-2`, `stem-3` and so on."""
    yield stem
    for number in count(2):
        yield pattern.format(stem, number)
