"""Routes that change the deck. Each edit answers with the new state.

A card is named by its key, and a value is sent with its `base`, the value that it was typed over. So only a change to
that same value is a conflict.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from flask import Blueprint, abort, request

from deckgen.base.limits import UPLOAD_BYTES
from deckgen.base.problems import BadInput, Problems
from deckgen.edit import cards, settings
from deckgen.edit.change import Change, Draft
from deckgen.edit.fields import shown_text
from deckgen.edit.fixes import apply_fix
from deckgen.edit.pictures import cutout_change, deck_picture_change, face_change, photo_change
from deckgen.edit.starter.add_people import people_change
from deckgen.edit.starter.people import PeopleImport
from deckgen.edit.vision import models
from deckgen.preview.advice import buttons, card_of
from deckgen.preview.inbox import Inbox
from deckgen.preview.live import Edit, LiveDeck, plain_edit
from deckgen.preview.routes import body, given
from deckgen.preview.view import Json, shown_problem, state_json


def edit_routes(live: LiveDeck, inbox: Inbox) -> Blueprint:
    routes = Blueprint("edits", __name__)

    def saved(edit: Edit, in_place: bool = False, problems: Problems | None = None, undo_group: str = "") -> Json:
        change, now = live.edit(edit, undo_group, in_place)
        return {"state": state_json(live, now), "card": change.card, "problems": [*map(shown_problem, problems or ())]}

    def changed(make: Callable[[Draft], Change], undo_group: str = "") -> Json:
        return saved(plain_edit(make), in_place=True, undo_group=undo_group)

    def position(key: int) -> int:
        """Call it inside an edit, when the cards cannot move."""
        return live.now.position_of(key)

    @routes.post("/cards/<int:key>/field")
    def set_field(key: int) -> Json:
        field, text = given("field", str), given("text", str)

        def make(draft: Draft) -> Change:
            index = position(key)
            _check_base(shown_text(draft.deck, draft.deck.cards[index], field), text)
            return cards.set_field(draft, index, field, text)

        return changed(make, _undo_group(f"{key} {field}"))

    @routes.post("/cards/<int:key>/photo")
    def set_photo(key: int) -> Json:
        data, name, field = request.get_data(), request.args.get("name", ""), request.args.get("field", "picture")
        problems = Problems()
        return saved(lambda draft: photo_change(draft, position(key), data, name, problems, field), True, problems)

    @routes.post("/cards/<int:key>/face")
    def choose_face(key: int) -> Json:
        point, problems = (given("x", float), given("y", float)), Problems()
        return saved(lambda draft: face_change(draft, position(key), point, problems), True, problems)

    @routes.post("/cards/<int:key>/cutout")
    def cut_out(key: int) -> Json:
        return saved(lambda draft: cutout_change(draft, [position(key)], True, Problems()), in_place=True)

    @routes.post("/cutouts")
    def cut_out_everybody() -> Json:
        """Skips the cards that set `cutout`, so that a background that was put back stays."""

        def untried(draft: Draft) -> list[int]:
            numbered = enumerate(draft.deck.cards)
            return [index for index, card in numbered if not (card.get("cutout") or draft.why_locked(card))]

        problems = Problems()
        return saved(lambda draft: cutout_change(draft, untried(draft), False, problems), True, problems)

    @routes.post("/cards/<int:key>/remove")
    def remove_card(key: int) -> Json:
        return saved(plain_edit(lambda draft: cards.remove_cards(draft, [position(key)])))

    @routes.post("/cards/add")
    def add_card() -> Json:
        kind = given("kind", str) if "kind" in body() else None
        return saved(plain_edit(lambda draft: cards.add_cards(draft, kind)))

    @routes.post("/people")
    def add_people() -> Json:
        with inbox.taken(given("batch", str)) as sources:
            imports = []

            @contextmanager
            def adding(draft: Draft) -> Iterator[Change]:
                imports.append(PeopleImport(sources))
                with people_change(draft, imports[-1]) as (change, _):
                    yield change

            return saved(adding) | {"people": inbox.outcome(imports[-1])}

    @routes.post("/settings/<name>")
    def set_setting(name: str) -> Json:
        text = given("text", str)

        def make(draft: Draft) -> Change:
            _check_base(settings.setting_texts(draft.deck).get(name, ""), text)
            return settings.set_setting(draft, name, text)

        return changed(make, _undo_group(name))

    @routes.post("/settings/<name>/picture")
    def set_deck_picture(name: str) -> Json:
        if name not in settings.PICTURES:
            abort(404)
        data, file = request.get_data(), request.args.get("name", "")
        return saved(lambda draft: deck_picture_change(draft, name, data, file), in_place=True)

    @routes.post("/wrinkles/<name>")
    def switch_wrinkle(name: str) -> Json:
        on = given("on", bool)
        return changed(lambda draft: settings.switch_wrinkle(draft, name, on, live.wrinkle_options.get(name)))

    @routes.post("/wrinkles/<name>/<option>")
    def set_option(name: str, option: str) -> Json:
        value = body().get("value")
        return changed(lambda draft: settings.set_option(draft, name, option, value, live.wrinkle_options.get(name)))

    @routes.post("/fixes/<key>")
    def press_fix(key: str) -> Json:
        def make(draft: Draft) -> Change:
            for problem in (*live.now.latest.problems, *live.build_problems):
                if fix := buttons(problem, draft.deck).get(key):
                    return apply_fix(draft, fix, card_of(problem, draft.deck))
            message = "the deck has changed, and that fix no longer applies"
            raise BadInput("fix-gone", message, "look at its problems again")

        return saved(plain_edit(make))

    @routes.post("/lost/<any(restore, forget):action>")
    def settle_lost(action: str) -> Json:
        return {"state": state_json(live, live.restore_lost() if action == "restore" else live.forget_lost())}

    @routes.post("/undo")
    def undo() -> Json:
        undone, now = live.undo()
        return {"state": state_json(live, now), "undone": undone}

    return routes


def _undo_group(target: str) -> str:
    """The page sends one `undo_group` for a run of typing or dragging, so that one Undo takes it all back."""
    group = body().get("undo_group")
    return f"{target} {group}" if group else ""


def _check_base(now: str, typed: str) -> None:
    if body().get("base", now) != now and typed.strip() != now:
        hint = "nothing was overwritten: choose which to keep"
        raise BadInput("conflict", "somebody else changed this meanwhile", hint)


def photo_routes(inbox: Inbox) -> Blueprint:
    """Receiving many photos, and getting the portrait models. The start page has these too."""
    routes = Blueprint("photos", __name__)

    @routes.post("/inbox")
    def receive() -> Json:
        inbox.put(request.args.get("batch", ""), request.args.get("name", ""), request.get_data())
        return {}

    @routes.get("/inbox")
    def progress() -> Json:
        return {"doing": inbox.progress, "upload_bytes": UPLOAD_BYTES}

    @routes.get("/models")
    def about_models() -> Json:
        host = urlsplit(models.MODELS[0].address).hostname
        return {"installed": all(models.installed(Problems())), "about": f"{models.ABOUT} from {host}"}

    @routes.post("/models")
    def get_models() -> Json:
        try:
            models.install()
        except BadInput as error:
            hint = "check the network, and try again; photos work without them"
            raise BadInput(error.code, error.message, hint) from error
        return about_models()

    return routes
