"""Finding, reading and writing files: the user's own, and those bundled with deckgen."""

import os
import re
import shutil
import threading
import time
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import count
from pathlib import Path
from typing import TypeVar

from deckgen.base.hashes import digest
from deckgen.base.limits import MB
from deckgen.base.problems import BadFile, BadInput, LostFile, listed, nearest, shown_path

T = TypeVar("T")

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the data inside the package; a checkout has it alongside.
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent
TEMPLATES = _ROOT / "templates"
GAME_TEMPLATES = TEMPLATES / "games"
LANGUAGES = TEMPLATES / "languages"
FONTS = _ROOT / "fonts"
DECKS = _ROOT / "decks"
PRESS_PROFILE = TEMPLATES / "profiles" / "ISOcoated_v2_300_bas.icc"
PICTURE_ENDINGS = (
    ".jpg",
    ".jpeg",
    ".png",
    ".svg",
    ".webp",
    ".heic",
    ".heif",
    ".avif",
    ".tif",
    ".tiff",
    ".gif",
    ".bmp",
    ".pdf",
)
_EXPORT = "open it in the program that made it, and export it as a PNG or a PDF"
_ORIGINAL = "copy the original file here instead"
# Files that only point to another: how each starts, what it is, and what to do.
_PLACEHOLDERS = (
    (
        rb"version https://git-lfs\.",
        "a Git LFS placeholder, not the file itself",
        "install Git LFS and run `git lfs pull`, or download the file by itself",
    ),
    (rb"book\0\0\0\0mark", "a Mac alias, not the file itself", _ORIGINAL),
    (rb"L\0\0\0\x01\x14\x02\0", "a Windows shortcut, not the file itself", _ORIGINAL),
    (rb"\0\x05\x16\x07\0\x02", "a Mac's notes on a file, not the file itself", 'use the one whose name has no "._"'),
)
# Likewise, files that people take for a picture or a font.
_UNSUPPORTED = (
    (rb"\Z", "empty", "copy it again; it may not have finished downloading"),
    (
        rb"(?i)(\xef\xbb\xbf)?\s*(<\?xml[^>]*>\s*|<!--[^>]*>\s*)*<(!doctype html|html|head|body)\b",
        "a web page",
        "the page was saved instead of the file on it: download the file itself",
    ),
    (rb"PK\x03\x04", "a zip archive or an office document", "unpack it or export from it, and name the file inside"),
    (rb"8BPS", "a Photoshop document", _EXPORT),
    (rb"gimp xcf", "a GIMP document", _EXPORT),
    (rb"\0\xffKA", "an Affinity document", _EXPORT),
    (rb"%!PS-AdobeFont|%!FontType1|\x80\x01....%!", "a PostScript Type 1 font", "use its .otf or .ttf version"),
    (rb"%!PS|\xc5\xd0\xd3\xc6", "an EPS or PostScript file", _EXPORT),
    (rb"\xd7\xcd\xc6\x9a|\x01\0\0\0.{36} EMF", "a Windows metafile", _EXPORT),
    (rb"\xff\x0a|\0\0\0\x0cJXL ", "a JPEG XL picture", "save it as a JPEG or a PNG"),
    (rb"\0\0\0\x0cjP  ", "a JPEG 2000 picture", "save it as a JPEG or a PNG"),
    (rb"....ftypcrx |FUJIFILM|IIRO|IIU\0", "a camera's raw file", "export it from a photo editor as a JPEG"),
    (rb"....ftyp(qt  |isom|mp4|M4V|3gp)|\x1a\x45\xdf\xa3", "a video", "save one frame of it as a JPEG"),
)
_NAME_CHARACTERS = 40
_LOCK_WAITS = (0.02, 0.08, 0.2, 0.7)  # seconds
_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f\ud800-\udfff]')
_DEVICE = re.compile(r"\A(?:con|prn|aux|nul|com[0-9]|lpt[0-9])(?=\.|\Z)", re.IGNORECASE)


def absolute(path: Path) -> Path:
    """With any `..` worked out, and links left as they are."""
    return Path(os.path.abspath(path))


@lru_cache(maxsize=4096)
def is_bundled(path: Path) -> bool:
    return path.is_relative_to(TEMPLATES) or path.is_relative_to(FONTS)


class Files:
    """Reads files for one run. `used` holds every path that it read or looked for, which the preview watches."""

    def __init__(self) -> None:
        self.used: set[Path] = set()
        self.checksums: dict[Path, str] = {}  # of each file as it was read, which a later save does not alter

    def find(self, typed: str, folder: Path) -> Path:
        """The file that `typed` means from `folder`, else the bundled one of that name."""
        cleaned = typed.strip().replace("\\", "/").replace("\0", "?")
        if cleaned.startswith("//") or "://" in cleaned:
            hint = "deckgen never uses the network: save the file beside the deck and give its name"
            raise BadInput("missing-file", f'"{typed}" is not a file on this computer', hint)
        wanted = absolute(folder / cleaned)
        self.used.add(wanted)
        found = _existing(wanted) or (None if ".." in cleaned else _bundled(cleaned))
        if found is None and wanted.suffix.lower() in PICTURE_ENDINGS:
            found = self._picture_like(wanted, absolute(folder / "photos" / cleaned))
        if found is None:
            hint = f"{_missing_hint(wanted)} (tried {shown_path(wanted)})"
            error = BadInput("missing-file", f'cannot find "{typed}"', hint)
            error.lost = lost_with_folder(wanted)
            raise error
        self.used.add(found)
        return found

    def _picture_like(self, *paths: Path) -> Path | None:
        """The first of `paths` that is there, whatever its spaces, hyphens and underscores. Raises BadInput."""
        for path in paths:
            self.used.add(path)
            if exact := _existing(path):
                return exact
            if len(found := _alike(path, _loose_name)) > 1:
                message = f'"{path.name}" could be {listed(map(shown_path, found[:5]), "or")}'
                raise BadInput("ambiguous-file", message, "spell it exactly as the one that you mean")
            if found:
                return found[0]
        return None

    def in_folders(self, name: str, folders: Sequence[Path]) -> list[Path]:
        """Each file of this name in `folders`, in their order."""
        paths = [folder / name for folder in folders]
        for path in paths:
            self.used.add(path)  # the preview watches each from then on, even one that is not there yet
        return [path for path in paths if os.path.isfile(path)]

    def read(self, path: Path, limit: int) -> bytes:
        """The whole of an ordinary file of at most `limit` bytes."""
        return self.read_with_digest(path, limit)[0]

    def read_with_digest(self, path: Path, limit: int) -> tuple[bytes, str]:
        key = digest(data := self.read_again(path, limit))
        if self.checksums.setdefault(absolute(path), key) != key:
            self.checksums[absolute(path)] += key  # it changed between two readings
        return data, key

    def read_again(self, path: Path, limit: int) -> bytes:
        """With no checksum, for a caller that makes sure itself that the file has not changed."""
        self.used.add(absolute(path))
        try:
            if not path.is_file():
                if path.exists():
                    raise BadFile("unreadable-file", path, "is not a file", "give the name of a file")
                raise BadInput("missing-file", f"cannot find {shown_path(path)}", _missing_hint(path))
            if (size := path.stat().st_size) > limit:
                fault = f"is {size / MB:,.0f} MB, over the limit of {limit // MB} MB"
                raise BadFile("too-large", path, fault, "check that it is the right file, or save a smaller copy")
            data = path.read_bytes()
            if placeholder := _first_match(data, _PLACEHOLDERS):
                kind, hint = placeholder
                raise BadFile("unreadable-file", path, f"is {kind}", hint)
            return data
        except OSError as error:
            message = f"cannot read {shown_path(path)}: {error.strerror}"
            raise BadInput("unreadable-file", message, "close any program that has it open, and try again") from error

    def examine(self, path: Path, limit: int, parse: Callable[[bytes, str, Path], T]) -> T:
        """What `parse` makes of a file and its digest. The preview remembers it while the file stays the same."""
        return parse(*self.read_with_digest(path, limit), path)


@lru_cache(maxsize=4096)
def _bundled(name: str) -> Path | None:
    """A bundled file, by its present name or an earlier one."""
    if found := _existing(TEMPLATES / name):
        return found
    folded = folded_name(name).removeprefix("./")
    for old, new in _moved().items():
        if folded == old or (old.endswith("/") and folded.startswith(old)):
            return _existing(TEMPLATES / (new + folded.removeprefix(old)))
    return None


@cache
def _moved() -> dict[str, str]:
    import yaml

    return dict(yaml.safe_load((TEMPLATES / "moved.yaml").read_bytes()))


def _names_in(folder: Path) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except (OSError, ValueError):
        return []


def _existing(path: Path) -> Path | None:
    """`path` as it is spelled on disk. Decks move between systems that differ on case and accents."""
    if os.path.isfile(path):
        return path
    found = _alike(path, folded_name)
    return found[0] if len(found) == 1 else None


def _loose_name(name: str) -> str:
    return re.sub(r"[\s_-]+", "", folded_name(name))


def _alike(path: Path, fold: Callable[[str], str]) -> list[Path]:
    """The files whose path is `path`, once `fold` has been applied to each name in it that is not there as it is."""
    found = [Path(path.anchor)]
    for part in path.parts[1:]:
        found = [
            folder / name
            for folder in found
            for name in ([part] if os.path.exists(folder / part) else _names_in(folder))
            if fold(name) == fold(part)
        ]
    return [one for one in found if os.path.isfile(one)]


def lost_with_folder(path: Path) -> LostFile | None:
    """For a missing file: the outermost missing folder above it; or a picture's own folder, if that has none left."""
    if missing := [folder for folder in path.parents if not os.path.isdir(folder)]:
        return LostFile(path, missing[-1])
    has_pictures = any(name.lower().endswith(PICTURE_ENDINGS) for name in _names_in(path.parent))
    return LostFile(path, path.parent) if path.suffix.lower() in PICTURE_ENDINGS and not has_pictures else None


def _missing_hint(path: Path) -> str:
    if not os.path.isdir(path.parent):
        return f"there is no folder {shown_path(path.parent)}; has it been moved or renamed?"
    if near := nearest(path.name, _names_in(path.parent)[:2000]):
        return f'did you mean "{near}"? If that is another file, put this one back'
    return "check the name; a path starts from the folder of the file it is in"


def mistaken_file(data: bytes) -> tuple[str, str] | None:
    """What it is and what to do, if it is of a kind that people take for a picture or a font."""
    return _first_match(data, (*_PLACEHOLDERS, *_UNSUPPORTED))


def _first_match(data: bytes, kinds: tuple[tuple[bytes, str, str], ...]) -> tuple[str, str] | None:
    return next(((kind, hint) for start, kind, hint in kinds if re.match(start, data[:1000], re.DOTALL)), None)


def folded_name(name: str) -> str:
    """Equal for file names that differ only in case, or in how their accents are stored."""
    return unicodedata.normalize("NFC", name).casefold()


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


def plain_name(name: str) -> str:
    """Letters and digits only. Lower case, since some disks take names that differ only in case for one file."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    letters = "".join(character if unicodedata.category(character)[0] in "LMN" else "-" for character in folded)
    return re.sub("-+", "-", letters).lstrip("-")[:_NAME_CHARACTERS].rstrip("-") or "card"


def move_file(source: Path, destination: Path, check: Callable[[], None] = lambda: None) -> None:
    """On Windows, virus scanners and OneDrive lock a file for a moment after it is written.

    `check` runs before every try, since whatever holds the lock may be saving the file.
    """
    for wait in _LOCK_WAITS:
        check()
        with suppress(PermissionError):
            return os.replace(source, destination)
        time.sleep(wait)
    check()
    return os.replace(source, destination)


def write_atomically(path: Path, data: bytes, durable: bool = True, check: Callable[[], None] = lambda: None) -> None:
    """`check` runs just before the rename, and may raise to keep the old file. `durable` waits for the disk."""
    real = Path(os.path.realpath(path))  # a link stays a link
    real.parent.mkdir(parents=True, exist_ok=True)
    temporary = real.with_name(f".deckgen-{os.getpid()}-{threading.get_ident()}")
    try:
        with temporary.open("wb") as file:
            with suppress(OSError):  # there may be no old file, and some disks have no permissions
                shutil.copymode(real, temporary)
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        move_file(temporary, real, check)
    finally:
        with suppress(OSError):
            temporary.unlink()
