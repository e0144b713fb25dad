"""Edits to pictures: saving a dropped one beside the deck, framing a photo, and cutting people out."""

import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from deckgen.base import limits
from deckgen.base.files import Files, is_device_name, sent_name
from deckgen.base.hashes import digest
from deckgen.base.problems import BadInput, Problems, plural
from deckgen.base.units import Size
from deckgen.draw.pictures import pdf, photos, recipes
from deckgen.draw.pictures.cutouts import saved_cutout
from deckgen.draw.pictures.sources import load_svg
from deckgen.edit.cards import path_from, set_field, set_fields
from deckgen.edit.change import Change, Draft
from deckgen.edit.fields import editable_fields, framing_fields, is_drawing, own_photo
from deckgen.edit.files import PHOTO_FOLDER, NewFiles, PhotoFolder, written_new
from deckgen.edit.settings import LABELS, set_key
from deckgen.edit.vision.models import Installed, installed
from deckgen.model.deck import Card
from deckgen.model.drawing import Box
from deckgen.model.portrait import RECTANGLE, ROUND, STICKER, WITH_CROP, Portrait, cutout_name, parse_crop
from deckgen.read.deck.portraits import shows_portrait

if TYPE_CHECKING:
    from deckgen.edit.vision.portraits import Focus, PortraitResult

_ENDINGS = {"JPEG": ".jpg", "MPO": ".jpg", "TIFF": ".tif", "HEIF": ".heic"}  # others are named after their format
_SAME_CROP = 0.015  # of the photo


def framing_change(draft: Draft, index: int, field: str, text: str, treatment: str) -> Change:
    """Sets a framing field. A sticker is round while its crop is off the person, and comes back with the crop."""
    card = draft.deck.pieces[index]
    if field != "crop" or treatment != STICKER or (card.portrait or Portrait()).treatment == RECTANGLE:
        return set_field(draft, index, field, text)
    fields = {"crop": text, "cutout": STICKER if _has_cutout(card, parse_crop(text)) else ROUND}
    return set_fields(draft, {index: fields}, f"the new crop of {card.label}")


@contextmanager
def face_change(draft: Draft, index: int, point: tuple[float, float], problems: Problems) -> Iterator[Change]:
    """Frames the face nearest to `point`, in shares of the photo."""
    card = draft.deck.pieces[index]
    photo = _photo_to_frame(card)
    (found,) = _find_portraits([(photo, point)], installed(problems))
    problems.extend(found.problems)
    with written_new(dict(found.files_for(photo, card.place.file.parent))):
        fields = dict.fromkeys(framing_fields(card), "") | found.fields
        yield set_fields(draft, {index: fields}, f"choosing the face of {card.label}")


@contextmanager
def treatment_change(draft: Draft, index: int, treatment: str) -> Iterator[Change]:
    """Makes a card's photo a sticker, even a poor one, or round, or a rectangle."""
    if treatment not in (STICKER, ROUND, RECTANGLE):
        raise BadInput("bad-request", f'"{treatment}" is not a way to show a photo', "choose yes, round or no")
    card, models = draft.deck.pieces[index], installed(Problems())
    photo = _photo_to_frame(card)
    (found,) = _find_portraits([(photo, _middle(card))], models)
    fields, files = _treated(card, found, treatment), NewFiles()
    if treatment == STICKER:
        files |= found.files_for(photo, card.place.file.parent)
    with written_new(files):
        if treatment == STICKER and not _has_cutout(card, parse_crop(fields.get("crop") or card.get("crop"))):
            _need_segmenter(models)
            raise BadInput("no-face", "no face was found in the frame, so nobody can be cut out", "move the frame")
        yield set_fields(draft, {index: fields}, f"the new look of {card.label}")


@contextmanager
def cutouts_change(draft: Draft, problems: Problems) -> Iterator[Change]:
    """Makes stickers of the photos that allow it. One that has been tried before stays as the user left it."""
    models = installed(problems)
    _need_segmenter(models)
    untried = {
        index: (photo, _middle(card))
        for index, card in enumerate(draft.deck.cards)
        if not draft.why_locked(card) and (photo := own_photo(card)) and _is_untried(card)
    }
    by_card = {}
    with ExitStack() as written:
        for index, found in zip(untried, _find_portraits(list(untried.values()), models), strict=True):
            card, (photo, _) = draft.deck.pieces[index], untried[index]
            if found.fields.get("cutout") == STICKER:
                written.enter_context(written_new(dict(found.files_for(photo, card.place.file.parent))))
                by_card[index] = _treated(card, found, STICKER)
            else:
                problems.extend(found.problems)
        yield set_fields(draft, by_card, f"cutting out {plural(len(by_card), 'person', 'people')}")


def _treated(card: Card, found: "PortraitResult", treatment: str) -> dict[str, str]:
    """Each treatment has a crop that suits it, but one that the user has moved stays."""
    crop = (card.portrait or Portrait()).crop
    suited = dict.fromkeys(WITH_CROP, "") | found.framings.get(treatment, {})
    if crop is None:
        return suited | {"crop": suited.get("crop") or found.fields.get("crop", ""), "cutout": treatment}
    usual = (parse_crop(framing["crop"]) for framing in found.framings.values())
    is_usual = any(max(abs(a - b) for a, b in zip(crop, other, strict=True)) < _SAME_CROP for other in usual)
    return suited if is_usual else {"cutout": treatment}


def _is_untried(card: Card) -> bool:
    portrait = card.portrait or Portrait()
    return not card.get("cutout") or (portrait.treatment == ROUND and not _has_cutout(card, portrait.crop))


def _has_cutout(card: Card, crop: Box | None) -> bool:
    """Whether a cut-out has been saved that fits this crop of its photo."""
    photo = _photo_to_frame(card)
    with suppress(BadInput):
        data = Files().read(photo, limits.PICTURE_BYTES)
        first = card.place.file.parent / cutout_name(photo, digest(data))
        saved_cutout(Files(), first, crop).check(Size(*photos.upright_size(data, photo)), crop)
        return True
    return False


def _photo_to_frame(card: Card) -> Path:
    if photo := own_photo(card):
        return photo
    raise BadInput("no-photo", f"{card.label} has no photo to frame", "choose one first")


def _middle(card: Card) -> "Focus":
    return card.portrait.crop.centre if card.portrait and card.portrait.crop else None


def _need_segmenter(models: Installed) -> None:
    if not models.segmenter:
        raise BadInput("no-models", "cutting people out needs the portrait models", "get them first")


def _find_portraits(photos: Sequence[tuple[Path, "Focus"]], models: Installed) -> list["PortraitResult"]:
    from deckgen.edit.vision.portraits import find_portraits  # OpenCV is slow to import

    return find_portraits(photos, models)


@contextmanager
def photo_change(
    draft: Draft, index: int, data: bytes, name: str, problems: Problems, field: str = "picture"
) -> Iterator[Change]:
    """The edit that puts a photo on a card, framed. Its files are removed again if it is not saved."""
    card, cutouts = draft.deck.pieces[index], NewFiles()
    if field not in editable_fields(draft.deck, card).pictures:
        raise BadInput("bad-request", "this card has no place for that picture", f"its layout does not use ${field}")
    if reason := draft.why_locked(card):
        raise reason
    with _saved_copy(data, name, draft.deck.path) as path:
        fields = {field: path_from(card.place.file.parent, path)}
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
        yield set_key(draft, setting, path_from(draft.deck.path.parent, path), f"the change to {LABELS[setting]}")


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
