"""What has been ordered, as kept in `orders/` beside the deck, and telling one deck's records from another's."""

import os
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import NamedTuple

from deckgen.base.files import Files, absolute, folded_name, write_atomically
from deckgen.base.problems import BadInput, Place, Problems, shown_path
from deckgen.model.deck import Deck
from deckgen.outputs.job import drawn_job
from deckgen.pipeline.format_1 import upgraded
from deckgen.pipeline.manifest import NAMES, REPRINT, Contents, Manifest, Order, manifest_bytes, read_manifest
from deckgen.pipeline.records import contents_of
from deckgen.pipeline.staging import KEPT, free_path
from deckgen.read.deck.defaults import with_colours


class Record(NamedTuple):
    """A manifest on the disk."""

    path: Path
    manifest: Manifest
    saved: float  # when its file was written

    @property
    def date(self) -> date:
        return self.manifest.order.date if self.manifest.order else date.fromtimestamp(self.saved)

    @property
    def number(self) -> int:
        return self.manifest.order.number if self.manifest.order else 0


def orders_folder(deck: Deck) -> Path:
    return deck.path.parent / "orders"


def orders_of(deck: Deck) -> list[Record]:
    """The latest first. Raises BadInput if one cannot be read, since it might be the latest."""
    return [
        order
        for order in _all_orders(deck)
        if not _is_neighbours(order.manifest, deck)
        and (order.manifest.deck_file == deck.path.name or is_same_deck(order.manifest, deck))
    ]


def builds_of(deck: Deck, folder: Path) -> list[Record]:
    """The records of this deck's shop's files in an output folder, the latest first."""
    records = []
    for inner in (folder, folder / REPRINT):
        for path in (*(inner / name for name in NAMES), *_json_files(inner / KEPT)):
            with suppress(BadInput, OSError):
                manifest = read_manifest(path)
                if manifest.for_shop and not _is_neighbours(manifest, deck) and is_same_deck(manifest, deck):
                    records.append(Record(path, manifest, path.stat().st_mtime))
    return sorted(records, key=lambda record: record.saved, reverse=True)


def keep_order(deck: Deck, folder: Path, problems: Problems) -> Record:
    """Keeps the record of the shop's files last built in `folder`, unless it is the latest order. Raises BadInput."""
    if not (builds := builds_of(deck, folder)):
        message = f"no shop's files of this deck have been built in {shown_path(folder)}"
        hint = "build the deck first; if you built it with -o, give the same -o here"
        raise BadInput("nothing-to-order", message, hint)
    built, latest = builds[0], next(iter(orders_of(deck)), None)
    manifest = upgraded(built.manifest, deck)
    if deck.is_complete and _has_changed(deck, manifest):
        message = "the deck has changed since these files were built, so the order records the cards as they were then"
        problems.note("changed-since-build", message, Place(built.path), "the next reprint will hold the changes")
    if latest and _is_repeat(manifest, latest.manifest):
        problems.note("already-ordered", f"these files were already ordered on {latest.date}", Place(latest.path))
        return latest

    if manifest.is_partial:
        before = upgraded(latest.manifest, deck).held if latest else Contents(rules=manifest.contents.rules)
        manifest = replace(manifest, whole_deck=_added(before, manifest.contents))
        if not latest:
            message = "no order of the whole deck is recorded, so the next reprint will hold all the other cards"
            hint = "if you have them, reprint with --changed-since and the manifest of their build"
            problems.note("only-some-ordered", message, Place(built.path), hint)
    order = Order(max((one.number for one in _all_orders(deck)), default=0) + 1, date.today())
    manifest = replace(manifest, order=order, deck_file=deck.path.name)
    path = free_path(orders_folder(deck), f"{order.date}-{manifest.stem}", ".json")
    try:
        write_atomically(path, manifest_bytes(manifest))
    except OSError as error:
        message = f"cannot write {shown_path(path)}: {error.strerror}"
        hint = "orders are kept beside the deck: move it to a folder of your own"
        raise BadInput("cannot-write", message, hint) from error
    return Record(path, manifest, built.saved)


def is_same_deck(manifest: Manifest, deck: Deck) -> bool:
    """A deck is known by its cards' names, since its folder, file name and title can all change."""
    if manifest.game != deck.game:
        return False
    same_stem, same_title = manifest.stem in (deck.stem, f"{deck.stem}-reprint"), manifest.title == deck.title
    # Without a game, no cards are shared by chance; and a few reprinted cards are too few to judge by.
    if same_stem and same_title and (not deck.game or manifest.is_partial):
        return True

    # Every deck of a game has the cards that the game names, so those count only where there are no others.
    ours = [card for card in deck.cards if "name" in card.written and (card.count or not card.seat)]
    games_kinds = {card.kind for card in deck.cards} - {card.kind for card in ours}
    games_names = {card.name for card in deck.cards if "name" not in card.written}
    theirs = [card for card in manifest.held.cards if card.kind not in games_kinds and card.name not in games_names]
    if not (ours and theirs):
        ours, theirs = list(deck.cards), list(manifest.held.cards)
    if not (ours and theirs):  # tokens are too alike to tell by
        return same_stem or same_title
    names = {name for card in ours for name in (card.name, card.identity) if name}
    shared = sum(card.name in names or card.identity in names for card in theirs)
    needed = 1 / 4 if same_stem or same_title else 1 / 2
    return shared >= needed * min(len(ours), len(theirs))


def _is_neighbours(manifest: Manifest, deck: Deck) -> bool:
    """Whether it is the record of another deck file in the same folder, which may well have the same cards."""
    name = manifest.deck_file or manifest.stem.removesuffix("-reprint") + deck.path.suffix
    return folded_name(name) != folded_name(deck.path.name) and os.path.isfile(absolute(deck.path).parent / name)


def _json_files(folder: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(path for path in folder.glob("*.json") if not path.name.startswith("."))
    return []


def _all_orders(deck: Deck) -> list[Record]:
    orders = []
    for path in _json_files(orders_folder(deck)):
        try:
            orders.append(Record(path, read_manifest(path), path.stat().st_mtime))
        except BadInput as error:
            if error.code == "damaged-manifest":
                raise BadInput(error.code, error.message, "put back a good copy, or move it out of orders") from error
            if error.code != "foreign-manifest":
                raise
    return sorted(orders, key=lambda order: (order.number, order.saved), reverse=True)


def _is_repeat(built: Manifest, order: Manifest) -> bool:
    is_same = (built.contents, built.shop_files) == (order.contents, order.shop_files)
    return is_same and (built.is_partial or built.held == order.held)


def _has_changed(deck: Deck, manifest: Manifest) -> bool:
    if manifest.is_reprint:
        deck = with_colours(deck, manifest.held.colours)
    with drawn_job(deck, Files(), Problems()) as job:
        now, built = _counted(contents_of(job)), _counted(manifest.held)
    return not built <= now if manifest.is_partial else built != now


def _counted(contents: Contents) -> set[tuple[int, str]]:
    return {(one.copies, one.hash) for some in (contents.cards, contents.tokens) for one in some}


def _added(before: Contents, printed: Contents) -> Contents:
    """What is in the box once these cards have taken the place of their earlier selves."""
    reprinted = {card.identity for card in printed.cards}
    others = tuple(card for card in before.cards if card.identity not in reprinted)
    backs = {pile: tuple(sorted({*before.backs.get(pile, ()), *own})) for pile, own in printed.backs.items()}
    return replace(before, cards=others + printed.cards, backs={**before.backs, **backs})
