"""A moment of the deck, as the JSON that the page draws itself from."""

from functools import cache
from typing import Any

from deckgen.colours import PALETTE
from deckgen.edit.cards import addable_kind, addable_kinds
from deckgen.edit.change import Draft
from deckgen.edit.settings import labels, setting_texts
from deckgen.games import GAMES, WrinkleSpec
from deckgen.limits import UPLOAD_BYTES
from deckgen.model import Deck
from deckgen.pipeline.job import Job
from deckgen.pipeline.result import problem_json
from deckgen.preview.advice import Adviser
from deckgen.preview.card_view import card_json, where
from deckgen.preview.live import LiveDeck, Moment
from deckgen.problems import BadInput, Problem, Problems
from deckgen.read.deck.printing import shop_presets
from deckgen.read.yaml.nodes import as_value
from deckgen.resources import Files
from deckgen.units import CARD_SIZES, PAPER_SIZES

Json = dict[str, Any]

DOCUMENTS = ("sheets", "box", "rulebook", "tokens", "press")
_SIDES = {
    "duplex": "Two-sided printer",
    "manual": "I turn the paper over",
    "fold": "Fold and glue",
    "single": "Fronts only",
}
_PAPER_NAMES = {"sra3": "SRA3", "12x18": "12 x 18 in"}


def state_json(live: LiveDeck, now: Moment) -> Json:
    is_checked = now.latest.is_checked  # looked at first, so that "checked" never comes without its problems
    job = now.shown.job
    adviser = Adviser(job.deck if job and not now.latest.is_broken else None)
    return {
        "version": now.version,
        "edition": now.edition,
        "revision": now.revision,
        "undo": now.undo,
        "lost": now.lost,
        "changed": now.changed,
        "file": now.latest.path.name,
        "broken": now.latest.is_broken,
        "last_good": now.shown is not now.latest,
        "checking": not is_checked,
        "problems": [shown_problem(problem, adviser) for problem in now.latest.problems],
        "upload_bytes": UPLOAD_BYTES,
        "deck": job and _deck(live, now, job, adviser),
    }


def shown_problem(problem: Problem, adviser: Adviser | None = None) -> Json:
    hint, card, remedies = (adviser or Adviser(None)).on(problem)
    fixes = [{"id": remedy.id, "label": remedy.label} for remedy in remedies]
    shown = {"hint": hint, "fixes": fixes, "where": where(problem.place)}
    return problem_json(problem) | shown | ({"card": card.identity} if card else {})


def refusal_json(error: BadInput | None) -> Json | None:
    return {"code": error.code, "message": error.message, "hint": error.hint} if error else None


def _deck(live: LiveDeck, now: Moment, job: Job, adviser: Adviser) -> Json:
    deck, shop = job.deck, job.deck.print.shop
    draft = Draft(deck, now.shown.texts)
    faces = {face.card: face for face in job.faces}
    return {
        "title": job.title,
        "subtitle": job.context.plain(deck.subtitle),
        "card_count": deck.card_count,
        "size": {"width": deck.size.width, "height": deck.size.height, "bleed": shop.bleed, "safe": shop.safe_margin},
        "palette": {name: str(colour) for name, colour in (PALETTE | dict(deck.colours)).items()},
        "documents": [name for name in DOCUMENTS if name in now.shown.outputs],
        "people": addable_kind(deck),
        "addable": addable_kinds(deck),
        "read_only": refusal_json(draft.why_read_only(deck.path)),
        "settings": setting_texts(deck) if deck.whole else {},
        "labels": labels(deck),
        "choices": _choices(),
        "card_choices": _card_choices(deck),
        "cards": [
            card_json(job, index, card, faces.get(card))
            | {"key": key, "read_only": refusal_json(draft.why_locked(card))}
            for index, (key, card) in enumerate(zip(now.keys, deck.cards, strict=True))
        ],
        "game": _game(live, deck, adviser) if deck.game else None,
    }


@cache
def _choices() -> dict[str, dict[str, str]]:
    shops = {
        name: as_value(shop.nodes["title"], "title").text for name, shop in shop_presets(Files(), Problems()).items()
    }
    return {
        "size": {name: f"{'TCG' if name == 'tcg' else name.title()}, {size}" for name, size in CARD_SIZES.items()},
        "print.paper": {name: _PAPER_NAMES.get(name, name.title()) for name in PAPER_SIZES},
        "print.sides": _SIDES,
        "print.flip": {"long-edge": "its long edge", "short-edge": "its short edge"},
        "print.shop": shops | {"copy-shop": "a local copy shop"},
    }


def _card_choices(deck: Deck) -> dict[str, dict[str, str]]:
    own = {name: dict(choices) for name, choices in GAMES[deck.game].choices.items()} if deck.game else {}
    return own | (
        {"group": {"": "by their role", **{name: name for name in deck.rules.groups}}} if deck.rules.groups else {}
    )


def _game(live: LiveDeck, deck: Deck, adviser: Adviser) -> Json:
    game = GAMES[deck.game or ""]
    table = game.deal_table(deck) if deck.whole else None
    colours = dict.fromkeys(card.get("colour").strip().lower() for card in deck.cards if card.kind == game.people)
    groups = {colour: name for name, colour in deck.rules.groups.items()}
    return {
        "title": game.title,
        "numbers": [setting.name for setting in game.settings if setting.label],
        "wrinkles": [_wrinkle(live, spec, deck, adviser) for spec in game.wrinkles.values()],
        "colours": {colour: groups.get(colour, colour) for colour in list(colours)[:12]},
        "deal": [vars(row) for row in table.rows] if table else [],
        "findings": [shown_problem(problem, adviser) for problem in adviser.findings],
        "most_players": table and table.most_players,
    }


def _wrinkle(live: LiveDeck, spec: WrinkleSpec, deck: Deck, adviser: Adviser) -> Json:
    values = live.wrinkle_options.get(spec.name, spec.defaults)
    return {
        "name": spec.name,
        "title": spec.title,
        "about": spec.about,
        "idle": next((problem.message for problem in adviser.findings if problem.code == f"idle-{spec.name}"), ""),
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
