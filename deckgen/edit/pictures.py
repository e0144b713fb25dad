"""Edits to pictures: saving a dropped one beside the deck, choosing a face in a photo, and cutting people out."""

import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from deckgen.base import limits
from deckgen.base.cache import digest
from deckgen.base.files import Files, is_device_name, sent_name
from deckgen.base.problems import BadInput, Problems, plural
from deckgen.draw.pictures import pdf, photos, recipes
from deckgen.draw.pictures.sources import load_svg
from deckgen.edit.cards import path_from, set_fields
from deckgen.edit.change import Change, Draft
from deckgen.edit.fields import editable_fields, framing_fields, is_drawing, own_photo
from deckgen.edit.files import PHOTO_FOLDER, NewFiles, PhotoFolder, written_new
from deckgen.edit.settings import LABELS, set_key
from deckgen.edit.vision.models import Installed, installed
from deckgen.model.deck import Card
from deckgen.model.drawing import Box
from deckgen.model.portrait import cutout_name
from deckgen.read.deck.portraits import shows_portrait

if TYPE_CHECKING:
    from deckgen.edit.vision.portraits import Focus, PortraitResult

_ENDINGS = {"JPEG": ".jpg", "MPO": ".jpg", "TIFF": ".tif", "HEIF": ".heic"}  # others are named after their format


@contextmanager
def face_change(draft: Draft, index: int, point: tuple[float, float], problems: Problems) -> Iterator[Change]:
    """Frames the face nearest to `point`, in shares of the photo."""
    card = draft.deck.cards[index]
    photo = own_photo(card)
    if not photo:
        raise BadInput("no-photo", f"{card.label} has no photo to frame", "choose one first")
    (found,) = _find_portraits([(photo, point)], installed(problems))
    problems.extend(found.problems)
    files, picture = _files_for(card, photo, found)
    with written_new(files):
        fields = dict.fromkeys(framing_fields(card), "") | found.fields | picture
        yield set_fields(draft, {index: fields}, f"choosing the face of {card.label}")


@contextmanager
def cutout_change(draft: Draft, indices: Sequence[int], force: bool, problems: Problems) -> Iterator[Change]:
    """Cuts out the person in each card's crop, keeping the crop. A poor cut-out is skipped, unless `force` is set."""
    models = installed(problems)
    if not models.segmenter:
        raise BadInput("no-models", "cutting people out needs the portrait models", "get them first")
    cards = {index: draft.deck.cards[index] for index in indices}
    paths = {index: photo for index, card in cards.items() if (photo := own_photo(card))}
    crops = {index: card.portrait.crop for index, card in cards.items() if card.portrait and card.portrait.crop}
    wanted = [(photo, crops[index].centre if index in crops else None) for index, photo in paths.items()]
    by_card = {}
    with ExitStack() as written:
        for (index, photo), found in zip(paths.items(), _find_portraits(wanted, models), strict=True):
            if found.cutout and (force or found.fields.get("cutout") == "yes"):
                files, picture = _files_for(cards[index], photo, found)
                written.enter_context(written_new(files))
                framing = {} if index in crops else found.fields
                by_card[index] = framing | picture | {"cutout": "yes"}
            else:
                problems.extend(found.problems)
        if force and not by_card:
            raise BadInput("no-face", "no face was found in this photo, so nobody can be cut out", "try another photo")
        yield set_fields(draft, by_card, f"cutting out {plural(len(by_card), 'person', 'people')}")


def _find_portraits(photos: Sequence[tuple[Path, "Focus"]], models: Installed) -> list["PortraitResult"]:
    from deckgen.edit.vision.portraits import find_portraits  # OpenCV is slow to import

    return find_portraits(photos, models)


def _files_for(card: Card, photo: Path, found: "PortraitResult") -> tuple[NewFiles, dict[str, str]]:
    """The files to write, and the card's new `picture` if it needs one.

    A cut-out is named after its photo and is never replaced, so a second face needs a copy of the photo.
    """
    folder = card.place.file.parent
    saved = folder / cutout_name(photo, found.photo_hash)
    if not (found.cutout and saved.exists()) or Files().read(saved, limits.PICTURE_BYTES) == found.cutout:
        return dict(found.files_for(photo, folder)), {}
    copy = folder / PHOTO_FOLDER / f"{photo.stem[:50]}-{digest(found.cutout)[:6]}{photo.suffix}"
    files: NewFiles = {} if copy.exists() else {copy: photo}
    return files | found.files_for(copy, folder), {"picture": path_from(card.place.file, copy)}


@contextmanager
def photo_change(
    draft: Draft, index: int, data: bytes, name: str, problems: Problems, field: str = "picture"
) -> Iterator[Change]:
    """The edit that puts a photo on a card, framed. Its files are removed again if it is not saved."""
    card, cutouts = draft.deck.cards[index], NewFiles()
    if field not in editable_fields(draft.deck, card).pictures:
        raise BadInput("bad-request", "this card has no place for that picture", f"its layout does not use ${field}")
    if reason := draft.why_locked(card):
        raise reason
    with _saved_copy(data, name, draft.deck.path) as path:
        fields = {field: path_from(card.place.file, path)}
        if field == "picture":  # the old photo's framing would not suit the new one
            fields |= dict.fromkeys(framing_fields(card), "")
        if field == "picture" and shows_portrait(card) and not is_drawing(data):
            (found,) = _find_portraits([(path, None)], installed(problems))
            problems.extend(found.problems)
            fields |= found.fields
            cutouts |= found.files_for(path, card.place.file.parent)
        with written_new(cutouts):
            yield set_fields(draft, {index: fields}, f"the new photo of {card.label}")


@contextmanager
def deck_picture_change(draft: Draft, setting: str, data: bytes, name: str) -> Iterator[Change]:
    """The edit that sets the logo or the picture for the backs. These are never framed."""
    draft.editable(draft.deck.path)
    with _saved_copy(data, name, draft.deck.path) as path:
        yield set_key(draft, setting, path_from(draft.deck.path, path), f"the change to {LABELS[setting]}")


@contextmanager
def _saved_copy(data: bytes, name: str, deck: Path) -> Iterator[Path]:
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
    kind = photos.format_of(data, named)
    return _ENDINGS.get(kind, f".{kind.lower()}")
