"""The start page: the decks that are there already, and making a new one."""

from collections.abc import Callable
from pathlib import Path

from flask import Blueprint, abort, redirect, request
from werkzeug import Response

from deckgen.games import STARTERS
from deckgen.preview.deck_folder import deck_id, decks_in, free_folder
from deckgen.preview.inbox import Inbox
from deckgen.preview.routes.bodies import given
from deckgen.preview.view import Json
from deckgen.problems import BadInput
from deckgen.starter.new_deck import new_deck, starter_title


def start_routes(folder: Path, inbox: Inbox, open_deck: Callable[[str, Path], None]) -> Blueprint:
    routes = Blueprint("start", __name__)

    @routes.get("/decks")
    def decks() -> Json:
        found = [
            {"id": one.id, "title": one.title, "file": one.path.relative_to(folder).as_posix()}
            for one in decks_in(folder)
        ]
        starters = [
            {
                "name": one.name,
                "title": one.title,
                "about": one.about,
                "deck_title": starter_title(one),
                "takes_people": one.people is not None,
            }
            for one in STARTERS.values()
        ]
        return {"folder": str(folder.absolute()), "decks": found, "starters": starters}

    @routes.post("/decks")
    def make_deck() -> Json:
        source, title = given("source", str), given("title", str).strip()
        if source not in STARTERS:
            abort(400)
        with inbox.taken(given("batch", str)) as sources:
            if not title:
                raise BadInput("missing-key", "the deck needs a title", "you can change it later")
            made = new_deck(free_folder(folder, title), source, sources, title)
            return {"id": deck_id(made.deck), "people": inbox.outcome(made.imported) | {"remark": made.size_note}}

    @routes.route("/decks/<name>/", defaults={"rest": ""})
    @routes.route("/decks/<name>/<path:rest>", methods=["GET", "POST"])
    def open_first(name: str, rest: str) -> Response:
        """Only until the deck is open: from then on it has this address to itself."""
        if (deck := next((one for one in decks_in(folder) if one.id == name), None)) is None:
            if rest:
                abort(404, "this deck is no longer in the folder")
            return redirect("/")
        open_deck(name, deck.path)
        return redirect(request.full_path.removesuffix("?"), 307)

    return routes
