"""The start page: listing the decks in the folder, opening one, and making a new one."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from flask import Blueprint, abort, redirect, request
from werkzeug import Response

from deckgen.base.files import Files, folded_name, is_device_name, numbered, plain_name
from deckgen.base.problems import BadInput, Place, Problems, Value
from deckgen.edit.history import deck_id
from deckgen.edit.starter.matching import propose
from deckgen.edit.starter.new_deck import Style, audiences, new_deck, room_for_people, starter_titles
from deckgen.edit.starter.proposal import Proposal, Sources
from deckgen.games import STARTERS
from deckgen.model.catalogue import ENGLISH
from deckgen.preview.inbox import Inbox
from deckgen.preview.routes import body, given
from deckgen.preview.routes.people import check_shown, given_choices, proposal_json
from deckgen.preview.view import Json
from deckgen.read.catalogues import shipped_languages
from deckgen.read.layouts import YAML_ENDINGS
from deckgen.read.yaml.loader import load_yaml
from deckgen.read.yaml.nodes import Section

_NOT_DECKS = ("output", "games", "node_modules")
_MOST_FILES = 300
_NO_FILES = "0"  # a batch that nothing is sent to


def _decks_in(folder: Path) -> dict[Path, str]:
    """The decks in it, and one folder down, with their titles."""
    inner = [path for path in _visible_in(folder) if path.is_dir() and path.name not in _NOT_DECKS]
    files = [path for place in (folder, *inner) for path in _visible_in(place) if path.suffix.lower() in YAML_ENDINGS]
    return {path: title for path in files[:_MOST_FILES] if (title := _title(path))}


def free_folder(folder: Path, title: str) -> Path:
    """Named after the title, and never one that exists."""
    taken = {folded_name(path.name) for path in _visible_in(folder)}.union(_NOT_DECKS)
    return folder / next(name for name in numbered(plain_name(title)) if not (name in taken or is_device_name(name)))


def _visible_in(folder: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    return []


def _title(path: Path) -> str:
    """Empty for a file that is no deck. One called deck.yaml is taken for one even when it cannot be read."""
    top = load_yaml(path, Files(), Problems(), Place(path))
    if not isinstance(top, Section):
        return path.parent.absolute().name if path.stem == "deck" else ""
    keys = top.nodes.keys()
    is_layout = not keys.isdisjoint({"parts", "background", "defaults", "cases"})
    if not ({"title", "cards"} <= keys or ("based_on" in keys and not is_layout)):
        return ""
    title = top.nodes.get("title")
    return title.text if isinstance(title, Value) and title.text else path.stem


def _name_in(folder: Path, path: Path) -> str:
    return (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()


def _proposal(sources: Sources) -> Proposal:
    starter = STARTERS.get(given("source", str)) or abort(400)
    return propose(None, sources, given_choices(), starter)


def start_routes(folder: Path, inbox: Inbox, open_deck: Callable[[str, Path], None], shown: Path | None) -> Blueprint:
    """`shown` is a deck that was opened by name, and so need not be in the folder."""
    routes = Blueprint("start", __name__)

    def listed() -> dict[Path, str]:
        found = _decks_in(folder)
        is_elsewhere = shown and deck_id(shown) not in map(deck_id, found)
        return {shown: _title(shown) or shown.stem, **found} if shown and is_elsewhere else found

    def deck_named(name: str) -> Path | None:
        return next((path for path in listed() if deck_id(path) == name), None)

    @routes.get("/decks")
    def decks() -> Json:
        found = [
            {"id": deck_id(path), "title": title, "file": _name_in(folder, path)} for path, title in listed().items()
        ]
        starters = [
            {
                "name": one.name,
                "title": one.title,
                "about": one.about,
                "photos": one.photos,
                "deck_titles": starter_titles(one),
                "takes_people": one.people is not None,
                "room": room_for_people(one),
                "audiences": audiences(one),
            }
            for one in STARTERS.values()
        ]
        return {
            "folder": str(folder.absolute()),
            "decks": found,
            "starters": starters,
            "languages": shipped_languages(),
        }

    @routes.post("/proposal")
    def show_people() -> Json:
        with inbox.sources(given("batch", str)) as sources:
            return proposal_json(_proposal(sources), inbox)

    @routes.post("/decks")
    def make_deck() -> Json:
        source, batch = given("source", str), given("batch", str) if "batch" in body() else _NO_FILES
        language = given("language", str) if "language" in body() else ENGLISH
        if language not in shipped_languages():
            abort(400)
        style = Style(given("title", str).strip(), given("audience", str), given("repeat", bool), language)
        if not style.title:
            raise BadInput("missing-key", "the deck needs a title", "you can change it later")
        with inbox.sources(batch) as sources:
            other = deck_named(given("people", str)) or abort(404) if "people" in body() else None
            proposal = _proposal(replace(sources, deck=other))
            if batch != _NO_FILES:
                check_shown(proposal)
            made = new_deck(free_folder(folder, style.title), source, proposal, style)
        inbox.discard(batch)
        return {"id": deck_id(made.deck)}

    @routes.route("/decks/<name>/", defaults={"rest": ""})
    @routes.route("/decks/<name>/<path:rest>", methods=["GET", "POST"])
    def open_first(name: str, rest: str) -> Response:
        """Opens the deck. Its own application answers later requests to this address."""
        if (deck := deck_named(name)) is None:
            if rest:
                abort(404, "this deck is no longer in the folder")
            return redirect(f"{request.script_root}/")
        open_deck(name, deck)
        return redirect(request.script_root + request.full_path.removesuffix("?"), 307)

    return routes
