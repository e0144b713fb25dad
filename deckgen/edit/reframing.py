"""Looking again at photos that a deck has already: for another face, or to cut people out."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from deckgen import limits
from deckgen.cache import digest
from deckgen.edit.cards import path_from, set_fields
from deckgen.edit.change import Change, Draft
from deckgen.edit.fields import framing_fields, own_photo
from deckgen.edit.new_files import NewFiles, written_new
from deckgen.edit.photo_folder import PHOTO_FOLDER
from deckgen.model import Card
from deckgen.portrait import cutout_name
from deckgen.problems import BadInput, Problems, plural
from deckgen.resources import Files
from deckgen.vision.models import installed
from deckgen.vision.portraits import PortraitRequest, PortraitResult, find_portraits


@contextmanager
def face_change(draft: Draft, index: int, point: tuple[float, float], problems: Problems) -> Iterator[Change]:
    """Frames the face nearest to `point`, in shares of the photo."""
    card = draft.deck.cards[index]
    if not (photo := own_photo(card)):
        raise BadInput("no-photo", f"{card.label} has no photo to frame", "choose one first")
    (found,) = find_portraits([PortraitRequest(photo, point)], installed(problems), lambda doing: None)
    problems.extend(found.problems)
    files, picture = _files_for(card, photo, found)
    with written_new(files):
        fields = dict.fromkeys(framing_fields(card), "") | found.fields | picture
        yield set_fields(draft, {index: fields}, f"choosing the face of {card.label}")


@contextmanager
def cutout_change(draft: Draft, indices: Sequence[int], insist: bool, problems: Problems) -> Iterator[Change]:
    """Cuts out the person in each card's crop, which stays. Unless told to `insist`, a poor cut-out is left off."""
    if not (models := installed(problems)).segmenter:
        raise BadInput("no-models", "cutting people out needs the portrait models", "get them first")
    cards = {index: draft.deck.cards[index] for index in indices}
    photos = {index: photo for index, card in cards.items() if (photo := own_photo(card))}
    crops = {index: card.portrait and card.portrait.crop for index, card in cards.items()}
    wanted = [
        PortraitRequest(photo, crop.centre if (crop := crops[index]) else None) for index, photo in photos.items()
    ]
    by_card = {}
    with ExitStack() as written:
        for (index, photo), found in zip(
            photos.items(), find_portraits(wanted, models, lambda doing: None), strict=True
        ):
            if found.cutout and (insist or found.fields.get("cutout") == "yes"):
                files, picture = _files_for(cards[index], photo, found)
                written.enter_context(written_new(files))
                framing = {} if crops[index] else found.fields
                by_card[index] = framing | picture | {"cutout": "yes"}
            else:
                problems.extend(found.problems)
        if insist and not by_card:
            raise BadInput("no-face", "no face was found in this photo, so nobody can be cut out", "try another photo")
        yield set_fields(draft, by_card, f"cutting out {plural(len(by_card), 'person', 'people')}")


def _files_for(card: Card, photo: Path, found: PortraitResult) -> tuple[NewFiles, dict[str, str]]:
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
