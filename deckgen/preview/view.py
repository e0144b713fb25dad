"""The deck's state, as the JSON from which the page draws itself."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path, PurePath
from typing import Any

from deckgen.base.colours import PALETTE
from deckgen.base.files import Files
from deckgen.base.limits import UPLOAD_BYTES
from deckgen.base.problems import BadInput, Place, Problem, Problems
from deckgen.base.units import CARD_SIZES, PAPER_SIZES
from deckgen.draw.faces.artist import Face
from deckgen.draw.pictures.sources import Source
from deckgen.edit.cards import addable_kind, addable_kinds, takes_choice
from deckgen.edit.change import Draft
from deckgen.edit.entries import WHOLE_CARD, Entry, list_file
from deckgen.edit.fields import editable_fields, framing_fields, framing_text, has_reminder, shown_text
from deckgen.edit.history import Lost, Step
from deckgen.edit.settings import labels, setting_texts
from deckgen.games import GAMES, WrinkleSpec
from deckgen.model.cast import COSTUME
from deckgen.model.deck import Card, Deck, Pile
from deckgen.model.drawing import Box, Picture, walk
from deckgen.model.portrait import WHOLE, Portrait
from deckgen.outputs.job import Job
from deckgen.pipeline.result import problem_json
from deckgen.preview.advice import buttons, card_of, page_hint, place_to_open, refusal_hint
from deckgen.preview.live import DeckState, LiveDeck
from deckgen.read.deck.portraits import portrait_fields_of, shows_portrait
from deckgen.read.deck.printing import shop_presets
from deckgen.read.yaml.nodes import as_value

Json = dict[str, Any]

DOCUMENTS = ("sheets", "box", "rulebook", "tokens", "press")
_SIDES = {
    "duplex": "Two-sided printer",
    "manual": "I turn the paper over",
    "fold": "Fold and glue",
    "single": "Fronts only",
}
_PAPER_NAMES = {"sra3": "SRA3", "12x18": "12 x 18 in"}


def state_json(live: LiveDeck, now: DeckState) -> Json:
    is_checked = now.latest.is_checked  # looked at first, so that "checked" never comes without its problems
    job = now.shown.job
    deck = job.deck if job and not now.latest.is_broken else None
    return {
        "version": now.version,
        "edition": now.edition,
        "undo": now.undo and step_label(now.undo, now),
        "undo_group": now.undo.group if now.undo else "",
        "redo": now.redo and step_label(now.redo, now),
        "lost": _lost_edits(now),
        "file": now.latest.path.name,
        "broken": now.latest.is_broken,
        "last_good": now.shown is not now.latest,
        "checking": not is_checked,
        "problems": [shown_problem(problem, deck) for problem in now.latest.problems],
        "upload_bytes": UPLOAD_BYTES,
        "deck": job and _deck(live, now, job),
    }


def step_label(step: Step, now: DeckState) -> str:
    """A change to one field is named after its card as it is now, which may have been renamed."""
    if len(step.entries) == 1 and step.entries[0].field != WHOLE_CARD and step.entries[0].key in now.keys:
        return f"the change to the {_subject(step.entries[0], now)}"
    return step.label


def lost_id(entry: Entry, now: DeckState) -> str:
    """A photo and all of its framing share one, and so are offered and answered together."""
    return f"{entry.key} {'picture' if _is_about_photo(entry, now) else entry.field}"


def _card_of(entry: Entry, now: DeckState) -> Card | None:
    job = now.shown.job
    return job.deck.as_written.pieces[now.keys.index(entry.key)] if job and entry.key in now.keys else None


def _is_about_photo(entry: Entry, now: DeckState) -> bool:
    card = _card_of(entry, now)
    return card is not None and entry.field in ("picture", *framing_fields(card))


def _lost_edits(now: DeckState) -> list[Json]:
    by_id: dict[str, list[Lost]] = {}
    for one in now.lost:
        by_id.setdefault(lost_id(one.entry, now), []).append(one)
    return [
        {"id": name, "file": _file_of(parts[0].entry, now).name, "tab": parts[0].tab}
        | {"read_only": refusal_json(_why_not_put_back(parts[0].entry, now))}
        | (_lost_photo(parts, now) if _is_about_photo(parts[0].entry, now) else _lost(parts[0], now))
        for name, parts in by_id.items()
    ]


def _file_of(entry: Entry, now: DeckState) -> Path:
    if card := _card_of(entry, now):
        return card.place.file
    return Path(list_file(entry.after) or now.latest.path) if entry.field == WHOLE_CARD else now.latest.path


def _why_not_put_back(entry: Entry, now: DeckState) -> BadInput | None:
    draft, card = now.shown.draft(), _card_of(entry, now)
    return draft.why_locked(card) if card else draft.why_read_only(_file_of(entry, now))


def _lost_photo(parts: list[Lost], now: DeckState) -> Json:
    mine, theirs = "as you framed it", "as they framed it"
    for entry in (one.entry for one in parts):
        if entry.field == "picture":
            mine, theirs = (PurePath(path).name if path else "(no photo)" for path in (entry.after, entry.before))
    return {
        "what": _subject(parts[0].entry._replace(field="photo"), now),
        "mine": mine,
        "theirs": None if all(one.is_undone for one in parts) else theirs,
        "refuser": "",
    }


def _lost(lost: Lost, now: DeckState) -> Json:
    entry, name = lost.entry, ""
    if entry.field == WHOLE_CARD:
        card = entry.after or entry.before
        name = card.get("name") or card.get("value") or "a card"
        what, mine, theirs = f"The card of {name}", card.get("text", ""), ""
        if entry.removes_card and lost.is_undone:
            what, mine = f"Removing {name}", ""
        elif entry.removes_card:
            mine, theirs = (
                "(no card: you removed it)",
                ": ".join(filter(None, (name, card.get("role"), card.get("text")))),
            )
    else:
        is_off = entry.field.startswith("wrinkles.") and entry.before == "on"
        what, mine, theirs = _subject(entry, now), "off" if is_off else _in_words(entry.after), _in_words(entry.before)
        if entry.field == "colour" and not entry.after:
            mine = "their group’s, or the usual one"
    refuser = name if lost.is_refuser else ""
    return {"what": what, "mine": mine, "theirs": None if lost.is_undone else theirs, "refuser": refuser}


def _subject(entry: Entry, now: DeckState) -> str:
    assert now.shown.job
    deck = now.shown.job.deck
    if card := _card_of(entry, now):
        names = {one.field: f"“{one.heading.text}”" for one in deck.categories}
        names |= {"focus": "crop", "count": "number of copies"}
        field = names.get(entry.field, entry.field.replace("_", " "))
        return f"{field} of {_card_name(card, now.keys.index(entry.key))}"
    section, *rest = entry.field.split(".")
    if section == "wrinkles" and deck.game and (spec := GAMES[deck.game].as_in(deck).wrinkles.get(rest[0])):
        return spec.title
    return labels(deck).get(entry.field, section)


def _in_words(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name}: {_in_words(inner)}" for name, inner in value.items())
    if isinstance(value, list):
        return "; ".join(map(_in_words, value))
    return "(nothing)" if value in (None, "") else str(value)


def _card_name(card: Card, index: int) -> str:
    if card.pile.is_tokens:
        return card.name or f"Token {card.get('value')}".strip()
    return card.name or card.get("value") or f"Card {index + 1}"


def shown_problem(problem: Problem, deck: Deck | None = None) -> Json:
    return problem_json(problem) | {
        "hint": page_hint(problem, deck),
        "fixes": [{"id": key, "label": fix.label} for key, fix in buttons(problem, deck).items()],
        "where": where(place) if (place := place_to_open(problem, deck)) else "",
        "card": card_of(problem, deck),
    }


def refusal_json(error: BadInput | None) -> Json | None:
    return {"code": error.code, "message": error.message, "hint": refusal_hint(error)} if error else None


def _deck(live: LiveDeck, now: DeckState, job: Job) -> Json:
    deck = job.deck
    draft = Draft(deck, now.shown.texts)
    # A person with no card of their own goes by the first that shows them.
    faces = {one.identity: face for face in reversed(job.faces) for one in face.card.people}
    faces |= {face.card.identity: face for face in (*job.faces, *job.token_faces)}
    piles = {pile: at for at, pile in enumerate(dict.fromkeys((*deck.piles, *(one.pile for one in deck.tokens))))}
    keys = {card.identity: key for key, card in zip(now.keys, draft.deck.pieces, strict=True)}
    return {
        "title": job.title,
        "subtitle": job.context.plain(deck.subtitle),
        "card_count": deck.card_count,
        "piles": [_pile(deck, pile) for pile in piles],
        "main_pile": deck.piles.index(deck.main_pile),
        "palette": {name: str(colour) for name, colour in (PALETTE | dict(deck.colours)).items()},
        "documents": [name for name in DOCUMENTS if name in now.shown.outputs],
        "people": addable_kind(deck),
        "addable": addable_kinds(deck),
        "read_only": refusal_json(draft.why_read_only(deck.path)),
        "settings": setting_texts(deck) if deck.is_complete else {},
        "labels": labels(deck),
        "choices": _choices(),
        "card_choices": _card_choices(deck),
        "categories": [{"field": one.field, "heading": one.heading.text} for one in deck.categories],
        "cards": [
            _card(job, index, card, faces.get(card.identity))
            | {"key": key, "pile": piles[card.pile], "read_only": refusal_json(draft.why_locked(card))}
            for index, (key, card) in enumerate(zip(now.keys, draft.deck.pieces, strict=True))
        ],
        "printed": [_printed(job, face, keys) for face in job.faces] if deck.cast else None,
        "has_people": any(card.kind == addable_kind(deck) for card in draft.deck.cards if card.name),
        "game": _game(live, deck, now.latest.is_broken) if deck.game else None,
    }


def _pile(deck: Deck, pile: Pile) -> Json:
    shop = deck.print.shop
    safe = 0 if pile.is_tokens else shop.safe_margin
    return {
        "name": pile.name,
        "is_tokens": pile.is_tokens,
        "shape": pile.shape,
        "measure": pile.measure,
        "size": {"width": pile.size.width, "height": pile.size.height, "bleed": shop.bleed, "safe": safe},
    }


@cache
def _choices() -> dict[str, dict[str, str]]:
    presets = shop_presets(Files(), Problems())
    shops = {name: as_value(shop.nodes["title"], "title").text for name, shop in presets.items()}
    return {
        "size": {name: f"{'TCG' if name == 'tcg' else name.title()}, {size}" for name, size in CARD_SIZES.items()},
        "print.paper": {name: _PAPER_NAMES.get(name, name.title()) for name in PAPER_SIZES},
        "print.sides": _SIDES,
        "print.flip": {"long-edge": "its long edge", "short-edge": "its short edge"},
        "print.shop": shops | {"copy-shop": "a local copy shop"},
    }


def _card_choices(deck: Deck) -> dict[str, dict[str, str]]:
    choices_of = GAMES[deck.game].as_in(deck).choices if deck.game else {}
    own = {name: dict(choices) for name, choices in choices_of.items()}
    if deck.rules.groups:
        own["group"] = {"": "by their role", **{name: name for name in deck.rules.groups}}
    if deck.cast and deck.cast.costumes:
        own[COSTUME] = {one.text: one.text.replace("-", " ") for one in deck.cast.costumes}
    if len(deck.piles) > 1:
        own["pile"] = {pile.name: pile.name or "none: the main deck" for pile in deck.piles}
    return own


def _game(live: LiveDeck, deck: Deck, is_stale: bool) -> Json:
    game = GAMES[deck.game or ""].as_in(deck)
    problems = game.check(deck) if game.has_deal and deck.is_complete and not is_stale else []
    table = game.deal_table(deck) if deck.is_complete else None
    colours = dict.fromkeys(card.get("colour").strip().lower() for card in deck.cards if card.kind == game.people)
    groups = {colour: name for name, colour in deck.rules.groups.items()}
    return {
        "title": game.title,
        "numbers": {setting.name: setting.help for setting in game.settings if setting.label},
        "wrinkles": [_wrinkle(live, spec, deck, problems) for spec in game.wrinkles.values()],
        "colours": {colour: groups.get(colour, colour) for colour in list(colours)[:12]},
        "deal": [vars(row) for row in table.rows] if table else [],
        "findings": [shown_problem(problem, deck) for problem in problems],
        "most_players": table and table.most_players,
    }


def _wrinkle(live: LiveDeck, spec: WrinkleSpec, deck: Deck, problems: list[Problem]) -> Json:
    values = live.wrinkle_options.get(spec.name, spec.defaults)
    return {
        "name": spec.name,
        "title": spec.title,
        "about": spec.about,
        "idle": next((problem.message for problem in problems if problem.code == f"idle-{spec.name}"), ""),
        "on": spec.name in deck.rules.wrinkles,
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


def _card(job: Job, index: int, card: Card, face: Face | None) -> Json:
    """A card with no copies has no `face`."""
    typed, pictures = editable_fields(job.deck, card)
    printed = (card.get(field) for field in typed if field != "count")
    return {
        "index": index,
        "identity": card.identity,
        "name": _card_name(card, index),
        "kind": card.kind,
        "count": card.count,
        "is_person": bool(card.seat),
        "where": where(card.place),
        "front": face and face.front.key,
        "back": face and face.back_key,
        "fields": {field: shown_text(job.deck, card, field) for field in (*typed, *pictures)},
        "pictures": pictures,
        "has_figures": not card.is_figure and any(one.field in typed for one in job.deck.categories),
        "has_reminder": has_reminder(job.deck, card),
        "words": job.context.plain("\n".join([card.name, card.kind, card.pile.name, *printed])),
        "crop": face and _crop(job, card, face),
    }


def _printed(job: Job, face: Face, keys: Mapping[str, int]) -> Json:
    card = face.card
    names = [one.name for one in card.people if one.identity != card.identity]
    return {
        "key": keys.get((card.made_from or card).identity),
        "identity": card.identity,
        "name": f"{card.name}: {names[0]}" if len(names) == 1 else card.name,
        "pile": job.deck.piles.index(card.pile),
        "count": card.count,
        "front": face.front.key,
        "back": face.back_key,
        "people": [keys[one.identity] for one in card.people if not one.is_figure],
        "takes_choice": takes_choice(job.deck, card),
        "words": job.context.plain("\n".join([card.name, *names])),
    }


def where(place: Place) -> str:
    is_yaml = place.file.suffix.lower() in (".yaml", ".yml", ".json", ".md")
    sheet = f", sheet “{place.sheet}”" if place.sheet else ""
    return place.file.name + sheet + (f", {'line' if is_yaml else 'row'} {place.line}" if place.line else "")


def photo_of(job: Job, card: Card) -> Source | None:
    """The card's own picture, unless it is an SVG or a PDF, which is not framed as a photo is."""
    if (picture := card.values.get("picture")) is None or picture.text.lower().endswith(".svg"):
        return None
    try:
        source = job.context.pictures.open(picture.text, picture.place.file.parent)
    except BadInput:
        return None
    return None if source.is_drawing else source


def _crop(job: Job, card: Card, face: Face) -> Json | None:
    """The part of the photo that shows, in shares of the whole."""
    portrait = card.portrait or Portrait()
    if (source := photo_of(job, card)) is None:
        return None
    crops = (item.crop for item, _ in walk(face.front.items) if isinstance(item, Picture) and item.crop)
    crop = next((one for one in crops if one.source == source.key), None)
    can_zoom = "crop" in portrait_fields_of(card)
    if not (crop or can_zoom):
        return None
    shows = portrait.crop or WHOLE
    if crop:
        _, (x, y, width, height), frame = crop
        shows = Box((frame.x - x) / width, (frame.y - y) / height, frame.width / width, frame.height / height)
    return {
        "photo": source.key,
        "aspect": source.size.width / source.size.height,
        **dict(zip(("left", "top", "width", "height"), portrait.crop or shows, strict=True)),
        "shows": shows._asdict(),
        "base": framing_text(card),
        "field": "crop" if portrait.crop or not crop else "focus",
        "can_zoom": can_zoom,
        "is_portrait": shows_portrait(card),
        "treatment": portrait.treatment,
        "brighten": round(portrait.brighten * 100),
    }
