"""Taking one deck's people into a new deck, with their answers, photos, framing and cut-outs."""

from collections.abc import Container
from pathlib import Path

from deckgen.base import limits
from deckgen.base.files import Files, is_bundled
from deckgen.base.problems import BadInput
from deckgen.draw.pictures.cutouts import cutout_paths, saved_paths
from deckgen.edit.cards import addable_kind
from deckgen.edit.starter.people import Fields, PeopleImport
from deckgen.model.cast import CHOICE, SEAT
from deckgen.model.deck import Card, Deck
from deckgen.model.portrait import cutout_name

# These are about the old game, and not about the person.
_LEFT_BEHIND = ("kind", "count", "id", "layout", "back", "pile", "colour", "icon", "power", SEAT, CHOICE)


def people_in(deck: Deck, samples: Container[tuple[str, str]]) -> list[Card]:
    """The user's own, in their order. `samples` are the name and picture of each that a starter invents."""
    kind = addable_kind(deck)
    cards = (card for card in deck.as_written.cards if card.is_in_play and card.name and kind in ("", card.kind))
    return sorted((card for card in cards if (card.name, card.get("picture")) not in samples), key=lambda one: one.seat)


def carried_over(person: Card, imported: PeopleImport, folder: Path) -> Fields:
    """Their row in a list in `folder`, once the copies of their files are planned. Raises BadInput."""
    fields = {name: value.text for name, value in person.written.items() if value.text and name not in _LEFT_BEHIND}
    if "picture" not in fields:
        return fields
    home = person.written["picture"].place.file.parent
    try:
        photo = Files().find(fields["picture"], home)
    except BadInput as error:
        raise BadInput(error.code, f"the picture of {person.label}: {error.message}", error.hint) from error
    if not is_bundled(photo):
        copy = imported.copy(photo, person.name, folder, folder).picture
        _, mark = Files().read_with_digest(photo, limits.PICTURE_BYTES)
        cutouts = saved_paths(home / cutout_name(photo, mark))
        targets = zip(cutout_paths(folder / cutout_name(copy, mark)), cutouts, strict=False)
        imported.files |= {target: cutout for target, cutout in targets if not target.exists()}
        fields["picture"] = copy.as_posix()
    return fields


def personal_keys(deck: Deck, imported: PeopleImport, folder: Path) -> Fields:
    """The logo and dedication for a deck in `folder`, once the logo's copy is planned. Raises BadInput."""
    keys = {"dedication": deck.dedication} if deck.dedication else {}
    if deck.logo:
        logo = Files().find(deck.logo.text, deck.logo.place.file.parent)
        is_ours = is_bundled(logo)
        keys["logo"] = deck.logo.text if is_ours else imported.copy(logo, "logo", folder, folder).picture.as_posix()
    return keys
