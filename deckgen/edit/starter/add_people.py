"""Adding people to a deck, and framing the photos that it has already."""

import filecmp
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from deckgen.base import limits
from deckgen.base.cache import digest
from deckgen.base.files import Files
from deckgen.base.problems import BadInput, DeckError, OptionError, Place, Problems
from deckgen.edit.bulk import BulkEdit
from deckgen.edit.cards import addable_kind
from deckgen.edit.change import Change, Draft, RecordedFiles
from deckgen.edit.fields import own_photo, own_picture
from deckgen.edit.files import written_new
from deckgen.edit.history import History
from deckgen.edit.starter.people import (
    PeopleImport,
    Person,
    PhotoToFrame,
    Sources,
    colours_of,
    find_people,
    give_colours,
)
from deckgen.edit.starter.photos import name_words
from deckgen.games import GAMES
from deckgen.model.deck import Card, Deck
from deckgen.model.layout import parse_focus
from deckgen.model.portrait import NO_PHOTO, PHOTO_CHECK, WHOLE, cutout_name, percentages
from deckgen.read.deck.defaults import colour_choices, written_fields
from deckgen.read.deck.reader import read_deck


def add_people(path: Path, sources: Sources) -> tuple[Deck, PeopleImport]:
    """Only empty fields are filled, and only new cards are added. Raises DeckError, having changed nothing."""
    files, problems = RecordedFiles(), Problems()
    deck = read_deck(path, files, problems)
    if deck is None or not deck.is_complete:
        raise DeckError([problem for problem in problems if problem.severity == "error"])
    imported = PeopleImport(sources)
    try:
        with people_change(Draft(deck, files.texts), imported) as (change, after):
            History().save(change)
    except BadInput as error:
        raise DeckError([*imported.problems, error.at(Place(deck.path))]) from error
    return after, imported


@contextmanager
def people_change(draft: Draft, imported: PeopleImport) -> Iterator[tuple[Change, Deck]]:
    """The change, and the deck that it makes. The photos' copies are removed again if it is not saved."""
    deck, sources, kind = draft.deck, imported.sources, addable_kind(draft.deck)
    if deck.game and kind is None and (sources.photos or sources.listed):
        raise OptionError(f"{GAMES[deck.game].title} has no cards to put people on")
    people, imported.spare_photos = find_people(sources, imported.problems)
    edit = BulkEdit(draft)
    _plan(edit, people, kind or "", imported)
    checked = edit.checked("adding people")
    with written_new(imported.files):
        yield checked


def _plan(edit: BulkEdit, people: Sequence[Person], kind: str, imported: PeopleImport) -> None:
    deck, home = edit.deck, edit.deck.path.parent
    pictures = [own_picture(card) for card in deck.cards]
    unframed = dict(_unframed(edit, imported.problems))
    newcomers = []
    for person in people:
        known = [at for at, card in enumerate(deck.cards) if name_words(card.name) == name_words(person.name)]
        if len(known) == 1:
            if photo := _fill_in(edit, known[0], person, pictures[known[0]], imported):
                unframed[known[0]] = photo
        elif known:
            message = f'the deck has several cards called "{person.name}", so none was changed'
            imported.problems.warning("same-name", message, deck.cards[known[0]].place, "change the right one by hand")
        elif imported.sources.listed or not any(_is_same(person.photo, picture) for picture in pictures):
            newcomers.append(person)

    for (index, photo), fields in zip(unframed.items(), imported.frame(list(unframed.values())), strict=True):
        # The user's crop stays as it is. So does their focus, if no face was found to frame instead.
        keeps_framing = deck.cards[index].get("crop") or (photo.focus and fields.get("crop") == percentages(*WHOLE))
        if deck.cards[index].get(PHOTO_CHECK) == NO_PHOTO:
            edit.set(index, {PHOTO_CHECK: fields.get(PHOTO_CHECK, "")})
        edit.fill(index, {} if keeps_framing else fields)
    if newcomers:
        imported.take_photos(newcomers, home, edit.folder_for_new(kind), kind)
        _keep_colours(edit, newcomers, kind)
        edit.add(kind, [person.fields for person in newcomers])


def _is_same(photo: Path | None, picture: Path | None) -> bool:
    return bool(photo and picture and filecmp.cmp(photo, picture, shallow=False))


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
        elif card.portrait and card.portrait.cutout and not _has_cutout(path, folder):
            yield index, PhotoToFrame(path, path, folder, card.portrait.crop.centre if card.portrait.crop else focus)


def _has_cutout(photo: Path, folder: Path) -> bool:
    return (folder / cutout_name(photo, digest(Files().read(photo, limits.PICTURE_BYTES)))).exists()


def _fill_in(
    edit: BulkEdit, index: int, person: Person, picture: Path | None, imported: PeopleImport
) -> PhotoToFrame | None:
    """For somebody who has a card already. Returns their photo, if the card takes it."""
    card = edit.deck.cards[index]
    given = {name: text for name, text in person.fields.items() if name != "name" and text != card.get(name)}
    kept = [name for name in given if card.get(name)]
    has_picture = "picture" in card.written and card.written["picture"].text
    if person.photo and has_picture and not _is_same(person.photo, picture):
        kept.append("photo")
    if kept:
        message = f"{card.label} has a card already, which keeps its {' and '.join(kept)}"
        hint = "to use the new answer, clear the old one in the deck, and add them again"
        imported.problems.warning("already-added", message, card.place, hint)
    if not (person.photo or has_picture):
        imported.without_photo.append(person.name)
    new = {name: text for name, text in given.items() if name not in kept}
    offered = None if has_picture else person.photo
    if not ((new or offered) and _is_editable(edit, card, "its new answers were not added", imported.problems)):
        return None
    photo = imported.copy(offered, edit.deck.path.parent, card.place.file.parent) if offered else None
    edit.fill(index, new | ({"picture": photo.picture.as_posix()} if photo else {}))
    return photo


def _is_editable(edit: BulkEdit, card: Card, outcome: str, problems: Problems) -> bool:
    if reason := edit.draft.why_locked(card):
        source = 'made by "for_each"' if reason.code == "for-each" else f"in {card.place.file.name}"
        message = f"{card.label} is {source}, which deckgen may not change, so {outcome}"
        hint = reason.hint
        if reason.code == "workbook":
            hint = 'save the list as "CSV UTF-8", and name that file in the deck'
        problems.warning(reason.code, message, card.place, hint)
    return reason is None


def _keep_colours(edit: BulkEdit, people: Sequence[Person], kind: str) -> None:
    """Adding cards makes the game reassign colours, so those that would change are written into the deck first."""
    deck = edit.deck
    written = [written_fields(card.written, card.count) for card in deck.cards]
    undecided = [person for person in people if "colour" not in person.fields]
    free = {index: card.get("colour") for index, card in enumerate(deck.cards) if colour_choices(deck, card)}
    kept = [own | {"colour": free[at]} if at in free else own for at, own in enumerate(written)]
    give_colours(people, deck, kind, kept)
    after = colours_of(deck, [*written, *({**person.fields, "kind": kind} for person in people)])
    if any(after[index] != colour for index, colour in free.items()):
        if any(edit.draft.why_locked(deck.cards[index]) for index in free):
            for person in undecided:  # with no colour written, they are assigned theirs last
                person.fields.pop("colour", None)
        else:
            for index, colour in free.items():
                edit.fill(index, {"colour": colour})
