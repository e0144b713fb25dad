"""A dropped photo, to a file beside the deck."""

import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from deckgen.draw.pictures import pdf, photos, recipes
from deckgen.draw.pictures.sources import load_svg
from deckgen.drawing import Box
from deckgen.edit.cards import set_picture
from deckgen.edit.change import Change, Draft
from deckgen.edit.fields import editable_fields, is_drawing
from deckgen.edit.new_files import NewFiles, written_new
from deckgen.edit.photo_folder import PHOTO_FOLDER, PhotoFolder
from deckgen.edit.settings import set_deck_picture
from deckgen.file_names import is_device_name, sent_name
from deckgen.problems import BadInput, Problems
from deckgen.read.deck.portraits import shows_portrait
from deckgen.resources import Files

_ENDINGS = {"JPEG": ".jpg", "MPO": ".jpg", "TIFF": ".tif", "HEIF": ".heic"}  # others are named after their format


@contextmanager
def photo_change(
    draft: Draft, index: int, data: bytes, name: str, problems: Problems, field: str = "picture"
) -> Iterator[Change]:
    """The edit that puts a photo on a card, framed. Its files are removed again if it is not saved."""
    card, framing, cutouts = draft.deck.cards[index], {}, NewFiles()
    if field not in editable_fields(draft.deck, card).pictures:
        raise BadInput("bad-request", "this card has no place for that picture", f"its layout does not use ${field}")
    if reason := draft.why_locked(card):
        raise reason
    with _copied(data, name, draft.deck.path) as path:
        if field == "picture" and shows_portrait(card) and not is_drawing(data):
            from deckgen.vision.models import installed
            from deckgen.vision.portraits import PortraitRequest, find_portraits

            (found,) = find_portraits([PortraitRequest(path)], installed(problems), lambda doing: None)
            problems.extend(found.problems)
            framing = found.fields
            cutouts |= found.files_for(path, card.place.file.parent)
        with written_new(cutouts):
            yield set_picture(draft, index, path, framing, field)


@contextmanager
def deck_picture_change(draft: Draft, setting: str, data: bytes, name: str) -> Iterator[Change]:
    """The edit that sets the logo or the picture for the backs. These are never framed."""
    draft.editable(draft.deck.path)
    with _copied(data, name, draft.deck.path) as path:
        yield set_deck_picture(draft, setting, path)


@contextmanager
def _copied(data: bytes, name: str, deck: Path) -> Iterator[Path]:
    """The picture's new path. It is removed again if the edit that uses it fails."""
    home, name = deck.absolute().parent, sent_name(name).replace("\0", "")
    path = PhotoFolder().place_for(data, home, _safe_stem(name), _checked_ending(data, home / PHOTO_FOLDER / name))
    with written_new({} if os.path.isfile(path) else {path: data}):
        yield path


def _safe_stem(name: str) -> str:
    """Plain letters only, which every disk and every spreadsheet's encoding can hold."""
    stem = name.rsplit(".", 1)[0]
    letters = unicodedata.normalize("NFKD", stem).encode("ascii", "ignore").decode("ascii").lower()
    safe = "-".join(re.findall(r"[a-z0-9]+", letters))[:60].strip("-")
    return f"photo-{safe}".strip("-") if not safe or is_device_name(safe) else safe


def _checked_ending(data: bytes, path: Path) -> str:
    """The ending that its content calls for, once the whole picture has been decoded."""
    if photos.is_svg(data):
        load_svg(data, path, Files())
        return ".svg"
    named = Path(path.name)
    if pdf.is_pdf(data):
        pdf.first_page(data, named)
        return ".pdf"
    recipes.prepare(data, named, recipes.Recipe(Box(0, 0, *photos.upright_size(data, named)), 64, 64))
    return _ENDINGS.get(kind := photos.format_of(data, named), f".{kind.lower()}")
