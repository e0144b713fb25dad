"""Finding the photos in a folder, and reading people's names from their file names."""

import re
import unicodedata
from pathlib import Path

import regex

from deckgen.base import limits
from deckgen.base.files import Files
from deckgen.base.languages import mended_capitals
from deckgen.base.problems import BadFile, BadInput, Place, Problems
from deckgen.model.portrait import CUTOUT_FOLDER

_SYSTEM_FILES = (CUTOUT_FOLDER, "thumbs.db", "desktop.ini", "icon\r", "__macosx")


def find_photos(folder: Path, listed: Path | None, problems: Problems) -> list[Path]:
    """Reports every other file in the folder, except the list of people. Raises OSError."""
    photos = []
    for path in sorted(folder.iterdir(), key=_natural_order):
        is_list = listed and listed.resolve() == path.resolve()
        if is_list or path.name.startswith(".") or path.name.lower() in _SYSTEM_FILES:
            continue
        if path.is_dir():
            problems.warning("not-a-photo", "left out this folder", Place(path), "move any photos in it up beside it")
        elif error := _photo_error(path):
            why = f"this file {error.fault}" if isinstance(error, BadFile) else error.message
            problems.warning("not-a-photo", f"left out: {why}", Place(path), error.hint)
        else:
            photos.append(path)
    return photos


def _natural_order(path: Path) -> tuple[list[str], str]:
    pieces = re.split("([0-9]+)", path.name.casefold())
    return [piece.zfill(20) if piece.isdigit() else piece for piece in pieces], path.name


def is_picture(path: Path) -> bool:
    return _photo_error(path) is None


def _photo_error(path: Path) -> BadInput | None:
    """Why a build could not use it as a photo."""
    from deckgen.draw.pictures import pdf, photos

    try:
        data = Files().read(path, limits.PICTURE_BYTES)
        if pdf.is_pdf(data):  # among photos it is likelier to be a form than a face
            return BadFile("not-a-photo", path, "is a PDF", "to print it, name it as a card's `picture`")
        if not (photos.is_svg(data) and path.suffix.lower() in (".svg", ".svgz")):
            photos.format_of(data, path)
    except BadInput as error:
        return error
    return None


_CAMERA = re.compile(
    r"(?:img|dsc[a-z]?|pxl|mvimg|dji|gopr|p|image|photo|picture|scan|screen ?shot|whatsapp image|signal|untitled)?"
    r"(?:[\W\d_]|(?<=[\d_ .-])(?:at|[ap]m|wa|e|mp|portrait|hdr|edited)(?![a-z]))*|[0-9a-f-]{20,}",
    re.IGNORECASE,
)
_COPY = re.compile(r"(?:\s*\(\d+\)|(?: -)? copy(?: \d+)?)+$", re.IGNORECASE)
_NUMBERING = re.compile(r"^\d{1,3}[ ._-]+(?=[^\W\d_])")
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})
_PARTICLES = frozenset({"van", "von", "der", "den", "de", "del", "da", "di", "dos", "la", "bin", "of", "the"})


def is_camera_name(stem: str) -> bool:
    """Whether a device chose this name, as with IMG_1234."""
    return bool(_CAMERA.fullmatch(stem))


def person_name(stem: str) -> str:
    """`ana_maria-lopez` is Ana Maria-Lopez. Capitals that someone chose, as in McRae, are kept."""
    text = unicodedata.normalize("NFC", re.sub("[\0-\x1f\ud800-\udfff]", " ", stem)).strip()
    # Google Forms and Microsoft Forms put the sender's name after the file's own.
    for joint in re.finditer(r" - |_(?=[^\W\d_]+ [^\W\d_])", text):
        own, sender = text[: joint.start()], _COPY.sub("", text[joint.end() :])
        if not is_camera_name(text) and is_camera_name(own) and sender.lower() != "copy":
            text = sender
            break
    if is_camera_name(text):
        return text or "Photo"
    text = _NUMBERING.sub("", _COPY.sub("", text)) or text
    has_case = not (text.islower() or (text.isupper() and len(text) > 3))
    if not re.search(r"[\s_]", text):
        text = re.sub(r"(?<=\w\w)\.(?=\w)", " ", text)
        if " " not in text and not has_case:
            text = re.sub(r"(?<=\w)-(?=\w)", " ", text)
    words = text.replace("_", " ").split()
    if has_case:
        return " ".join(words)
    inner = range(1, len(words) - 1)
    cased = [
        word.lower() if index in inner and word.lower() in _PARTICLES else _capitalised(word)
        for index, word in enumerate(words)
    ]
    return mended_capitals(" ".join(words), " ".join(cased))


def name_words(name: str) -> tuple[str, ...]:
    """Equal for names that differ only in case, accents and punctuation."""
    folded = unicodedata.normalize("NFKD", name).casefold().translate(_PLAIN)
    plain = regex.sub(r"(?<=\p{Latin})\p{Mn}+|['’]", "", folded)
    return tuple(regex.findall(r"[\p{L}\p{M}\p{N}]+", plain)) or (name,)


def _capitalised(word: str) -> str:
    # The second letter of O'Neil and McRae is a capital too, but not the s of Ana's.
    return re.sub(r"(^[od]['’]|^mc|^|-)(\w)", lambda match: match[1].title() + match[2].title(), word.lower())
