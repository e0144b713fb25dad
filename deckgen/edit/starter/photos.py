"""Finding the photos in a folder or a zip, and reading people's names from their file names."""

import re
import shutil
import unicodedata
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

from deckgen.base import limits
from deckgen.base.files import Files, folded_name, numbered, portable_name
from deckgen.base.languages import mended_capitals
from deckgen.base.problems import BadFile, BadInput, Place, Problems, listed, plural
from deckgen.model.portrait import CUTOUT_FOLDER
from deckgen.read.words import EMAIL, in_usual_order, name_words, phrases, plain

_SYSTEM_FILES = (CUTOUT_FOLDER, "thumbs.db", "desktop.ini", "icon\r", "__macosx")
_PHONE_EXTRAS = (".aae", ".mov", ".mp4", ".m4v", ".avi", ".3gp", ".xmp")  # videos, and records of a photo's edits


def find_photos(folder: Path, skipped: Path | None, problems: Problems) -> list[Path]:
    """Reports every other file in the folder, except `skipped`. Raises OSError."""
    photos, extras = [], []
    for path in sorted(folder.iterdir(), key=_natural_order):
        if _is_litter(path.name) or (skipped and skipped.resolve() == path.resolve()):
            continue
        if path.is_dir():
            problems.warning("not-a-photo", "left out this folder", Place(path), "move any photos in it up beside it")
        elif path.suffix.lower() in _PHONE_EXTRAS:
            extras.append(path.name)
        elif error := photo_error(path):
            why = f"this file {error.fault}" if isinstance(error, BadFile) else error.message
            problems.warning("not-a-photo", f"left out: {why}", Place(path), error.hint)
        else:
            photos.append(path)
    _report_extras(extras, folder, problems)
    return photos


def unzip(archive: Path, folder: Path, problems: Problems) -> None:
    """Puts its files straight into `folder`, whatever paths they have, and replaces none. Raises BadInput."""
    hint = "unpack it yourself, and use the folder of photos"
    try:
        with zipfile.ZipFile(archive) as opened:
            paths = {member: re.split(r"[/\\]", _member_name(member)) for member in opened.infolist()}
            names = {member: parts[-1] for member, parts in paths.items() if parts[-1] and not _is_litter(*parts)}
            extras = {member for member, name in names.items() if name.lower().endswith(_PHONE_EXTRAS)}
            wanted = [member for member in names if member not in extras]
            sizes = [member.file_size for member in wanted]  # zipfile never unpacks more than is declared
            if len(sizes) > limits.ZIP_FILES or sum(sizes) > limits.ZIP_BYTES:
                limit = f"{limits.ZIP_FILES:,} files or {limits.ZIP_BYTES // limits.MB:,} MB"
                raise BadInput("too-large", f"this zip file holds more than the limit of {limit}", hint)
            taken = {folded_name(path.name) for path in folder.iterdir()}
            for member in wanted:
                own = Path(portable_name(names[member].strip(" .")) or "photo")
                free = (stem + own.suffix[:10] for stem in numbered(own.stem[-80:], "{} ({})"))
                name = next(name for name in free if folded_name(name) not in taken)
                taken.add(folded_name(name))
                with opened.open(member) as packed, (folder / name).open("xb") as file:
                    shutil.copyfileobj(packed, file)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError) as error:
        raise BadInput("bad-zip", "this is not a zip file, or it is damaged or has a password", hint) from error
    except OSError as error:
        raise BadInput("bad-zip", f"cannot unpack this zip file: {error.strerror or error}", hint) from error
    _report_extras(sorted(names[member] for member in extras), archive, problems)


def _member_name(member: zipfile.ZipInfo) -> str:
    with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
        return member.filename.encode("cp437").decode()
    return member.filename


def _is_litter(*parts: str) -> bool:
    return parts[-1].startswith(".") or any(part.lower() in _SYSTEM_FILES for part in parts)


def _report_extras(names: list[str], source: Path, problems: Problems) -> None:
    if names:
        message = f"left out {plural(len(names), 'video or edit record', 'videos and edit records')}"
        some = [*names[:5], "more"] if len(names) > 5 else names
        problems.note("not-a-photo", f"{message}: {listed(some)}", Place(source))


def _natural_order(path: Path) -> tuple[list[str], str]:
    pieces = re.split("([0-9]+)", path.name.casefold())
    return [piece.zfill(20) if piece.isdigit() else piece for piece in pieces], path.name


def photo_error(path: Path) -> BadInput | None:
    """Why a build could not use it as a photo."""
    from deckgen.draw.pictures import pdf, photos

    try:
        data = Files().read(path, limits.PICTURE_BYTES)
        if pdf.is_pdf(data):  # among photos it is likelier to be a form than a face
            return BadFile("not-a-photo", path, "is a PDF", "to print it, choose it as one card's picture")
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
_PARTICLES = frozenset({"van", "von", "der", "den", "de", "del", "da", "di", "dos", "la", "bin", "of", "the"})


def is_camera_name(stem: str) -> bool:
    """Whether a device chose this name, as with IMG_1234."""
    return bool(_CAMERA.fullmatch(stem))


def without_copy_mark(stem: str) -> str:
    return _COPY.sub("", stem)


def personal_words(stem: str) -> str:
    """The words of a photo's name that could be a person's."""
    words = "" if is_camera_name(stem) else plain(without_copy_mark(stem))
    return " ".join(word for word in phrases("photo_words").sub("", words).split() if not word.isdigit())


def split_sender(stem: str) -> tuple[str, str]:
    """The file's own name, and any sender's name that Google Forms or Microsoft Forms put after it."""
    text = without_copy_mark(stem)
    joints = [*re.finditer(r"_(?=[^\W\d_][^_]* [^\W\d_][^_]*$)", text), *re.finditer(" - ", text)]
    if joints and not is_camera_name(text):
        own, rest = text[: joints[-1].start()], text[joints[-1].end() :]
        sender = in_usual_order(re.sub(r" \d+$", "", rest))  # Microsoft numbers a repeated upload
        if personal_words(sender) and (_is_full_name(sender) or not personal_words(own)):
            return own, sender
    return stem, ""


def _is_full_name(text: str) -> bool:
    words = [word for word in text.replace("_", " ").split() if word not in _PARTICLES]
    is_all_personal = personal_words(text) == plain(text)
    return len(words) > 1 and is_all_personal and len({word[0].islower() for word in words}) == 1


def person_name(stem: str) -> str:
    """`ana_maria-lopez` is Ana Maria-Lopez. Capitals that someone chose, as in McRae, are kept."""
    text = unicodedata.normalize("NFC", re.sub("[\0-\x1f\ud800-\udfff]", " ", stem)).strip()
    text = EMAIL.sub("", text).strip(" -_<>()") if "@" in text else text
    own, sender = split_sender(text)
    if sender and not (_is_full_name(own) and own.istitle() and name_words(own) != name_words(sender)):
        text = sender  # but "Ana Ruiz - Lab Manager" could be either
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


def _capitalised(word: str) -> str:
    # The second letter of O'Neil and McRae is a capital too, but not the s of Ana's.
    return re.sub(r"(^[od]['’]|^mc|^|-)(\w)", lambda match: match[1].title() + match[2].title(), word.lower())
