"""Applying a proposal to a deck, and framing the photos that it has already."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from deckgen.base import limits
from deckgen.base.files import Files, absolute
from deckgen.base.hashes import digest
from deckgen.base.problems import BadInput, DeckError, Place, Problems
from deckgen.draw.pictures.cutouts import saved_paths
from deckgen.edit.bulk import BulkEdit, has_headings
from deckgen.edit.cards import addable_kind
from deckgen.edit.change import Change, Draft, RecordedFiles
from deckgen.edit.fields import framing_fields, own_photo
from deckgen.edit.files import written_new
from deckgen.edit.settings import write_categories
from deckgen.edit.starter.memory import TAG, memory_path, stored_memory
from deckgen.edit.starter.people import Fields, PeopleImport, PhotoToFrame, colours_of, give_colours
from deckgen.edit.starter.proposal import Proposal, Proposed
from deckgen.model.categories import MOST_CATEGORIES
from deckgen.model.deck import Card, Deck
from deckgen.model.layout import parse_focus
from deckgen.model.portrait import CUTOUT_FOLDER, NO_PHOTO, PHOTO_CHECK, WHOLE, WITH_CROP, cutout_name, percentages
from deckgen.read.deck.defaults import colour_choices, written_fields
from deckgen.read.deck.reader import read_deck


def open_deck(path: Path) -> Draft:
    """Raises DeckError."""
    files, problems = RecordedFiles(), Problems()
    deck = read_deck(path, files, problems)
    if deck is None or not deck.is_complete:
        raise DeckError([problem for problem in problems if problem.severity == "error"])
    return Draft(deck, files.texts)


@contextmanager
def apply_proposal(draft: Draft, proposal: Proposal) -> Iterator[tuple[Change, Deck, PeopleImport]]:
    """The change to save, and the deck that it makes. The photos' copies are removed again if it is not saved."""
    edit, imported = BulkEdit(draft), PeopleImport(proposal)
    _plan(edit, imported)
    change, after = edit.checked("adding people")
    if proposal.categories.keys() - {one.field for one in draft.deck.categories}:
        # The list's categories take the place of any that nobody has a figure for, such as the starter's.
        used = [one for one in after.categories if any(card.get(one.field) for card in after.people)]
        change = change.then(write_categories(draft.after(change), used[:MOST_CATEGORIES], change.label))
        after = draft.deck_after(change)
    path, before = memory_path(draft.deck.path), stored_memory(draft.deck.path)
    if proposal.people and (remembered := imported.memory()) != before:  # in the change, so that Undo forgets too
        change = change._replace(files={**change.files, absolute(path): (before, remembered)})
        if not path.exists():
            imported.files[path] = b""
    with written_new(imported.files):
        yield change, after, imported
    for photo in proposal.erased:
        _erase(photo, draft.deck, imported.problems)


def _plan(edit: BulkEdit, imported: PeopleImport) -> None:
    deck, kind = edit.deck, addable_kind(edit.deck) or ""
    with_cards = {person.card: person for person in imported.proposal.people if person.card is not None}
    leaving = [index for index, person in with_cards.items() if person.status == "left-out"]
    unframed = dict(_unframed(edit, imported.problems))
    new_photos = {}
    for index, person in with_cards.items():
        if index in leaving or "picture" in person.changes:
            unframed.pop(index, None)
        if index not in leaving and (photo := _update(edit, index, person, imported)):
            new_photos[index] = photo

    photos = unframed | new_photos
    for (index, photo), fields in zip(photos.items(), imported.frame(list(photos.values())), strict=True):
        card = deck.cards[index]
        if index in new_photos:
            edit.set(index, fields)
            continue
        if card.get(PHOTO_CHECK) == NO_PHOTO:
            edit.set(index, {PHOTO_CHECK: fields.get(PHOTO_CHECK, "")})
        # The user's crop stays as it is. So does their focus, if no face was found to frame instead.
        if not (card.get("crop") or (photo.focus and fields.get("crop") == percentages(*WHOLE))):
            edit.fill(index, fields)
            edit.set(index, {name: fields.get(name, "") for name in WITH_CROP if name in framing_fields(card)})
    if any(person.status == "new" for person in imported.proposal.people):
        newcomers = imported.new_cards(deck.path.parent, edit.folder_for_new(kind), kind)
        if not all(has_headings(card) for card in deck.cards):
            newcomers = [{name: text for name, text in card.items() if name != TAG} for card in newcomers]
        if not deck.cast:  # else their seats give the colours
            _keep_colours(edit, newcomers, kind)
        edit.add(kind, newcomers, leaving)  # after every card that may be leaving, so none of those moves
    else:
        edit.seat_people(leaving=leaving)
    edit.remove([at for at in leaving if _is_editable(edit, deck.cards[at], "it was not removed", imported.problems)])


def _update(edit: BulkEdit, index: int, person: Proposed, imported: PeopleImport) -> PhotoToFrame | None:
    """For somebody who has a card already. Returns any new photo."""
    card, fields, photo = edit.deck.cards[index], dict(person.changes), None
    if fields and not _is_editable(edit, card, "its new answers were not added", imported.problems):
        return None
    if "picture" in fields:
        fields |= dict.fromkeys(framing_fields(card), "")
        if person.photo:
            photo = imported.copy(person.photo, person.name, edit.deck.path.parent, card.place.file.parent)
        fields |= {"picture": photo.picture.as_posix()} if photo else {PHOTO_CHECK: NO_PHOTO}
    if person.tag and has_headings(card) and not edit.draft.why_locked(card):
        fields[TAG] = person.tag
    if fields:
        edit.set(index, fields)
    return photo


def _erase(photo: Path, deck: Deck, problems: Problems) -> None:
    try:
        name = cutout_name(photo, digest(photo.read_bytes()))
        for folder in {card.place.file.parent for card in deck.cards}:
            for path in saved_paths(folder / name):
                path.unlink()
        photo.unlink()
    except OSError as error:
        message = f"cannot delete this photo of somebody who said no: {error.strerror}"
        problems.warning("cannot-write", message, Place(photo), f"delete it, and its copy in {CUTOUT_FOLDER}")


def _unframed(edit: BulkEdit, problems: Problems) -> Iterator[tuple[int, PhotoToFrame]]:
    """Cards whose photo has no crop, or lacks the cut-out that it asks for."""
    for index, card in enumerate(edit.deck.cards):
        if (path := own_photo(card)) is None:
            continue
        folder, focus = card.written["picture"].place.file.parent, None
        with suppress(BadInput):
            focus = parse_focus(card.get("focus"))
        if not card.get("crop"):
            if _is_editable(edit, card, "its photo was not framed", problems):
                yield index, PhotoToFrame(path, path, folder, focus)
        elif (shown := card.portrait) and (shown.cutout or shown.has_cut_out_head) and not _has_cutout(path, folder):
            yield index, PhotoToFrame(path, path, folder, shown.crop.centre if shown.crop else focus)


def _has_cutout(photo: Path, folder: Path) -> bool:
    _, key = Files().read_with_digest(photo, limits.PICTURE_BYTES)
    return (folder / cutout_name(photo, key)).exists()


def _is_editable(edit: BulkEdit, card: Card, outcome: str, problems: Problems) -> bool:
    if reason := edit.draft.why_locked(card):
        source = 'made by "for_each"' if reason.code == "for-each" else f"in {card.place.file.name}"
        message = f"{card.label} is {source}, which deckgen may not change, so {outcome}"
        hint = reason.hint
        if reason.code == "workbook":
            hint = 'save the list as "CSV UTF-8", and name that file in the deck'
        problems.warning(reason.code, message, card.place, hint)
    return reason is None


def _keep_colours(edit: BulkEdit, people: Sequence[Fields], kind: str) -> None:
    """Adding cards makes the game reassign colours, so those that would change are written into the deck first."""
    deck = edit.deck
    written = [written_fields(card.written, card.count) for card in deck.cards]
    undecided = [person for person in people if "colour" not in person]
    free = {index: card.get("colour") for index, card in enumerate(deck.cards) if colour_choices(deck, card)}
    kept = [own | {"colour": free[at]} if at in free else own for at, own in enumerate(written)]
    give_colours(people, deck, kind, kept)
    after = colours_of(deck, [*written, *({**person, "kind": kind} for person in people)])
    if any(after[index] != colour for index, colour in free.items()):
        if any(edit.draft.why_locked(deck.cards[index]) for index in free):
            for person in undecided:  # with no colour written, they are assigned theirs last
                person.pop("colour", None)
        else:
            for index, colour in free.items():
                edit.fill(index, {"colour": colour})
