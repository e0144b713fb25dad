"""A moment of the deck, as the JSON that the page draws itself from."""

from functools import cache
from typing import Any

from deckgen.colours import PALETTE
from deckgen.draw.faces.artist import Face
from deckgen.draw.pictures.library import Source
from deckgen.edit.cards import addable_kind, editable_fields
from deckgen.edit.change import Draft
from deckgen.games import GAMES, WrinkleSpec
from deckgen.limits import UPLOAD_BYTES
from deckgen.model import Card, Deck
from deckgen.pipeline.job import Job
from deckgen.pipeline.result import problem_json
from deckgen.portrait import Portrait, cutout_name
from deckgen.preview.images import cropped_photo
from deckgen.preview.live import Moment
from deckgen.preview.snapshot import Snapshot
from deckgen.problems import BadInput, Place, Problem

Json = dict[str, Any]

DOCUMENTS = ("sheets", "box", "rulebook", "tokens", "press")


def state_json(now: Moment) -> Json:
    is_checked = now.latest.is_checked  # looked at first, so that "checked" never comes without its problems
    return {
        "version": now.version,
        "edition": now.edition,
        "revision": now.revision,
        "undo": now.undo,
        "edited_here": now.edited_here,
        "file": now.latest.path.name,
        "broken": now.latest.is_broken,
        "last_good": now.shown is not now.latest,
        "checking": not is_checked,
        "problems": [shown_problem(problem) for problem in now.latest.problems],
        "upload_bytes": UPLOAD_BYTES,
        "deck": now.shown.job and _deck(now.shown, now.shown.job),
    }


def shown_problem(problem: Problem) -> Json:
    return problem_json(problem) | {"where": _where(problem.place)}


def refusal_json(error: BadInput | None) -> Json | None:
    return {"code": error.code, "message": error.message, "hint": error.hint} if error else None


def _deck(snapshot: Snapshot, job: Job) -> Json:
    deck, shop = job.deck, job.deck.print.shop
    draft = Draft(deck, snapshot.texts)
    read_only = cache(lambda path: refusal_json(draft.why_read_only(path)))
    editable = cache(editable_fields)
    faces = {face.card: face for face in job.faces}
    return {
        "title": job.title,
        "subtitle": job.context.plain(deck.subtitle),
        "card_count": deck.card_count,
        "size": {"width": deck.size.width, "height": deck.size.height, "bleed": shop.bleed, "safe": shop.safe_margin},
        "palette": {name: str(colour) for name, colour in PALETTE.items()},
        "documents": [name for name in DOCUMENTS if name in snapshot.outputs],
        "addable": addable_kind(deck),
        "cards": [
            _card(job, index, faces[card], editable(card.layout)) | {"read_only": read_only(card.place.file)}
            for index, card in enumerate(deck.cards)
            if card in faces
        ],
        "game": _game(deck) | {"read_only": read_only(deck.path)} if deck.game else None,
    }


def _card(job: Job, index: int, face: Face, fields: list[str]) -> Json:
    card = face.card
    return {
        "index": index,
        "identity": card.identity,
        "name": card.name or card.get("value") or f"Card {index + 1}",
        "kind": card.kind,
        "count": card.count,
        "where": _where(card.place),
        "front": face.front.key,
        "back": face.back_key,
        "fields": {field: _as_typed(card, field) for field in fields},
        "crop": _crop(job, face),
    }


def _as_typed(card: Card, field: str) -> str:
    """The editor shows `{reminder}`, and not the rule that it stands for."""
    return (card.written[field].text if field == "text" and field in card.written else card.get(field)).strip()


def _crop(job: Job, face: Face) -> Json | None:
    """The part of the photo that shows, in shares of the whole."""
    if (found := cropped_photo(job, face)) is None:
        return None
    source, (_, whole, frame) = found
    portrait = face.card.portrait or Portrait()
    corner = (frame.x - whole.x) / whole.width, (frame.y - whole.y) / whole.height
    region = portrait.crop or (*corner, frame.width / whole.width, frame.height / whole.height)
    return {
        "photo": source.key,
        "aspect": whole.width / whole.height,
        **dict(zip(("left", "top", "width", "height"), region, strict=True)),
        "field": "crop" if portrait.crop else "focus",
        "cutout": portrait.cutout if _has_cutout(face.card, source) else None,
    }


def _has_cutout(card: Card, source: Source) -> bool:
    return (card.values["picture"].place.file.parent / cutout_name(source.path, source.key)).exists()


def _game(deck: Deck) -> Json:
    game, players = GAMES[deck.game or ""], deck.rules.players
    table = game.deal_table(deck) if deck.whole else None
    return {
        "title": game.title,
        "players": [players[0], players[-1]] if players else [game.players[0], game.players[-1]],
        "wrinkles": [_wrinkle(spec, deck) for spec in game.wrinkles.values()],
        "deal": [vars(row) for row in table.rows] if table else [],
        "findings": [shown_problem(problem) for problem in game.check(deck)] if deck.whole else [],
        "most_players": table and table.most_players,
    }


def _wrinkle(spec: WrinkleSpec, deck: Deck) -> Json:
    chosen = deck.rules.wrinkles.get(spec.name)
    values = chosen.options if chosen else spec.defaults
    return {
        "name": spec.name,
        "title": spec.title,
        "about": spec.about,
        "on": chosen is not None,
        "options": [
            {
                "name": option.name,
                "about": option.about,
                "shape": option.shape,
                "choices": list(option.choices.items()),
                "value": values[option.name],
            }
            for option in spec.options
        ],
    }


def _where(place: Place) -> str:
    is_yaml = place.file.suffix.lower() in (".yaml", ".yml", ".json", ".md")
    return place.file.name + (f", {'line' if is_yaml else 'row'} {place.line}" if place.line else "")
