"""Bringing people in: receiving their files, showing what an import would do, and doing it."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from flask import Blueprint, Response, abort, request

from deckgen.base import limits
from deckgen.base.files import Files
from deckgen.base.hashes import digest
from deckgen.base.problems import BadInput, Problem, Problems
from deckgen.draw.pictures.photos import is_svg, upright_copy
from deckgen.edit.cards import remove_cards
from deckgen.edit.change import Change, Draft
from deckgen.edit.starter.add_people import apply_proposal
from deckgen.edit.starter.matching import propose
from deckgen.edit.starter.new_deck import spare_samples
from deckgen.edit.starter.proposal import REASONS, Choices, Proposal, Proposed, photo_key
from deckgen.edit.vision import models
from deckgen.preview.inbox import Inbox
from deckgen.preview.live import LiveDeck
from deckgen.preview.routes import body, given
from deckgen.preview.side_effects import side_effects
from deckgen.preview.view import Json, shown_problem, state_json

_THUMBNAIL_SIDE = 256
_IN_THE_TABLE = ("ambiguous-photo", "missing-name")  # problems that the table shows in its own way
_REASONS = REASONS | {"removed": f"{REASONS['removed']}: tick to give them a card"}
_TABLE_HINTS = {"camera-name": "type the name beside the photo", "same-name": "if they are one person, untick one"}
_HINTS = {"ambiguous-photo": "to use it, drop it on their card", "bad-colour": "open their card to choose one"}
# These say whom they are about, and are mended on the page, so a file's row would add nothing.
_ABOUT_A_PERSON = ("already-added", "bad-colour", "camera-name", "contact-details", "no-consent", "same-name")


def inbox_routes(inbox: Inbox) -> Blueprint:
    """Receiving many photos, and getting the portrait models. The start page has these too."""
    routes = Blueprint("inbox", __name__)

    @routes.post("/inbox")
    def receive() -> Json:
        name = request.args.get("name", "")
        if name.lower().endswith(".zip"):
            request.max_content_length = limits.ZIP_BYTES
        inbox.put(request.args.get("batch", ""), name, request.stream)
        return {}

    @routes.get("/inbox")
    def progress() -> Json:
        return {"doing": inbox.progress, "upload_bytes": limits.UPLOAD_BYTES, "zip_bytes": limits.ZIP_BYTES}

    @routes.post("/inbox/discard")
    def discard() -> Json:
        inbox.discard(given("batch", str))
        return {}

    @routes.get("/inbox/photos/<key>")
    def thumbnail(key: str) -> Response:
        path = inbox.offered.get(key) or abort(404)
        data = Files().read(path, limits.PICTURE_BYTES)
        if is_svg(data):  # as an attachment, it can be a picture but never a page
            return Response(data, mimetype="image/svg+xml", headers={"Content-Disposition": "attachment"})
        upright_copy(data, path, _THUMBNAIL_SIDE, _THUMBNAIL_SIDE).save(png := BytesIO(), "PNG", compress_level=1)
        return Response(png.getvalue(), mimetype="image/png", headers={"Cache-Control": "private, max-age=600"})

    @routes.get("/models")
    def about_models() -> Json:
        host = urlsplit(models.MODELS[0].addresses[0]).hostname
        return {"installed": all(models.installed(Problems())), "about": f"{models.ABOUT} from {host}"}

    @routes.post("/models")
    def get_models() -> Json:
        try:
            models.install()
        except BadInput as error:
            hint = "try again later, or on another network; photos work without them"
            raise BadInput(error.code, error.message, hint) from error
        return about_models()

    return routes


def people_routes(live: LiveDeck, inbox: Inbox) -> Blueprint:
    routes = Blueprint("people", __name__)

    @routes.post("/proposal")
    def show() -> Json:
        deck = live.refresh().latest.draft().deck
        with inbox.sources(given("batch", str)) as sources:
            proposal = propose(deck, sources, given_choices())
        spare = spare_samples(deck, joining) if (joining := _joining(proposal)) > 0 else []
        return proposal_json(proposal, inbox) | {"spare_characters": len(spare)}

    @routes.post("/people")
    def add_people() -> Json:
        problems = Problems()

        @contextmanager
        def adding(draft: Draft) -> Iterator[Change]:
            with inbox.sources(given("batch", str)) as sources:
                proposal = propose(draft.deck, sources, given_choices())
                check_shown(proposal)
                with apply_proposal(draft, proposal) as (change, after, imported):
                    if given("make_room", bool) and _joining(proposal) > 0 and (spare := spare_samples(after)):
                        change = draft.in_turn([lambda _: change, partial(remove_cards, indices=spare)], change.label)
                    refusers = [one.card for one in proposal.people if one.reason == "refused"]
                    yield change._replace(refusers=[card for card in refusers if card is not None])
                problems.extend(imported.problems)

        before = live.refresh()
        _, now = live.edit(adding)
        inbox.discard(given("batch", str))
        # The deck's own problems go on showing which photos have several faces.
        warnings = (one for one in problems if one.severity != "note" and one.code != "several-faces")
        answer = {"state": state_json(live, now), "card": None, "also": side_effects(before, now, None)}
        return answer | {"problems": [_shown(one) for one in warnings]}

    return routes


def _shown(problem: Problem, hints: Mapping[str, str] = _HINTS) -> Json:
    shown = shown_problem(problem)
    where = "" if problem.code in _ABOUT_A_PERSON else shown["where"]
    return shown | {"where": where, "hint": hints.get(problem.code, shown["hint"])}


def _joining(proposal: Proposal) -> int:
    """How many more people the deck will have."""
    return sum(person.status == "new" for person in proposal.people) - sum(map(_loses_card, proposal.people))


def _loses_card(person: Proposed) -> bool:
    return person.status == "left-out" and person.card is not None


def given_choices() -> Choices:
    sent = given("choices", dict) if "choices" in body() else {}

    def chosen(name: str, *kinds: type) -> dict[str, Any]:
        part = sent.get(name, {})
        if not (isinstance(part, dict) and all(type(value) in kinds for value in part.values())):
            abort(400)
        return part

    return Choices(chosen("columns", str, int), chosen("photos", str), chosen("included", bool), chosen("names", str))


def check_shown(proposal: Proposal) -> None:
    """Only what the user has seen is written."""
    if _key(proposal) != given("shown", str):
        message = "the deck has changed since this table was made, so nothing was saved"
        raise BadInput("proposal-changed", message, "the table is now up to date: look again, and confirm")


def _key(proposal: Proposal) -> str:
    people = [(one.key, one.name, one.status, str(one.photo), _changes(one, proposal)) for one in proposal.people]
    return digest(json.dumps(people))


def _changes(person: Proposed, proposal: Proposal) -> dict[str, str]:
    """Without those that only deckgen reads."""
    return {name: text for name, text in person.changes.items() if name in proposal.fields}


def proposal_json(proposal: Proposal, inbox: Inbox) -> Json:
    def offered(photo: Path) -> Json:
        return {"name": photo.name, "key": inbox.offer(photo), "own_card": photo_key(photo)}

    people = [
        {
            "key": person.key,
            "name": person.name,
            "status": person.status,
            "reason": _REASONS[person.reason] if person.reason else "",
            "photo": offered(person.photo) if person.photo else None,
            "changes": _changes(person, proposal),
            "may_include": person.may_include,
            "loses_card": _loses_card(person),
            "is_spare": person.reason == "not-listed",
        }
        for person in proposal.people
    ]
    problems = [*inbox.problems[given("batch", str)]]
    problems += [problem for problem in proposal.problems if problem.code not in _IN_THE_TABLE]
    return {
        "key": _key(proposal),
        "fields": list(proposal.fields),
        "questions": [question._asdict() for question in proposal.questions],
        "open_questions": [
            {"field": field, "candidates": [question._asdict() for question in candidates]}
            for field, candidates in proposal.open_questions.items()
        ],
        "people": people,
        "photos": [offered(photo) for photo in proposal.photos],
        "doubtful": [{"photo": offered(photo), "candidates": keys} for photo, keys in proposal.doubtful.items()],
        "problems": [_shown(problem, _HINTS | _TABLE_HINTS) for problem in problems],
        "spare_characters": 0,
    }
