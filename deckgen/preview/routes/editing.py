"""What the page can change. Each edit answers with the new state.

A card is named by its key, and a value is sent with the one that it was typed over. So only a change to that same
value is a conflict. A card named by its position alone needs the revision in which it had that position.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from flask import Blueprint, abort, request

from deckgen.edit import cards, rules, settings
from deckgen.edit.change import Change, Draft
from deckgen.edit.fields import shown_text
from deckgen.edit.fixes import apply_fix
from deckgen.edit.uploads import deck_picture_change, photo_change
from deckgen.preview.advice import buttons, card_of
from deckgen.preview.inbox import Inbox
from deckgen.preview.live import Edit, LiveDeck, plain_edit
from deckgen.preview.routes.bodies import body, given
from deckgen.preview.view import Json, shown_problem, state_json
from deckgen.problems import BadInput, Problems
from deckgen.starter.add_people import people_change
from deckgen.starter.people import PeopleImport


def edit_routes(live: LiveDeck, inbox: Inbox) -> Blueprint:
    routes = Blueprint("edits", __name__)

    def saved(edit: Edit, burst: str = "", in_place: bool = False, found: Problems | None = None) -> Json:
        by_position = "index" in (request.view_args or {}) and "key" not in request.args
        change, now = live.edit(edit, request.args.get("revision", 0 if by_position else None, int), burst, in_place)
        return {"state": state_json(live, now), "card": change.card, "remarks": [*map(shown_problem, found or ())]}

    def changed(make: Callable[[Draft], Change], burst: str = "") -> Json:
        return saved(plain_edit(make), burst, in_place=True)

    def position(index: int) -> int:
        """Called during an edit, when the deck cannot move."""
        if (key := request.args.get("key", None, int)) is not None:
            return live.now.position_of(key)
        if index >= len(live.now.keys):
            abort(404)
        return index

    def burst_of(what: object) -> str:
        return f"{what} {body()['burst']}" if body().get("burst") else ""

    @routes.post("/cards/<int:index>/field")
    def set_field(index: int) -> Json:
        field, text = given("field", str), given("text", str)

        def make(draft: Draft) -> Change:
            _check_base(shown_text(draft.deck, draft.deck.cards[at := position(index)], field), text)
            return cards.set_field(draft, at, field, text)

        return changed(make, burst_of((request.args.get("key", index), field)))

    @routes.post("/cards/<int:index>/photo")
    def set_photo(index: int) -> Json:
        data, name, field = request.get_data(), request.args.get("name", ""), request.args.get("field", "picture")
        found = Problems()
        return saved(lambda draft: photo_change(draft, position(index), data, name, found, field), "", True, found)

    @routes.post("/cards/<int:index>/face")
    def choose_face(index: int) -> Json:
        from deckgen.edit.reframing import face_change

        point, found = (given("x", float), given("y", float)), Problems()
        return saved(lambda draft: face_change(draft, position(index), point, found), "", True, found)

    @routes.post("/cards/<int:index>/cutout")
    def cut_out(index: int) -> Json:
        from deckgen.edit.reframing import cutout_change

        return saved(lambda draft: cutout_change(draft, [position(index)], True, Problems()), in_place=True)

    @routes.post("/cutouts")
    def cut_out_everybody() -> Json:
        """Those who have never been tried. Somebody whose background was put back keeps it."""
        from deckgen.edit.reframing import cutout_change

        def untried(draft: Draft) -> list[int]:
            own = enumerate(draft.deck.cards)
            return [at for at, card in own if not (card.get("cutout") or draft.why_locked(card))]

        found = Problems()
        return saved(lambda draft: cutout_change(draft, untried(draft), False, found), "", True, found)

    @routes.post("/cards/<int:index>/remove")
    def remove_card(index: int) -> Json:
        return saved(plain_edit(lambda draft: cards.remove_cards(draft, [position(index)])))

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

        return changed(make, burst_of(name))

    @routes.post("/settings/<name>/picture")
    def set_deck_picture(name: str) -> Json:
        if name not in settings.PICTURES:
            abort(404)
        data, file = request.get_data(), request.args.get("name", "")
        return saved(lambda draft: deck_picture_change(draft, name, data, file), in_place=True)

    @routes.post("/players")
    def set_players() -> Json:
        players = given("players", str)
        return changed(lambda draft: rules.set_players(draft, players))

    @routes.post("/wrinkles/<name>")
    def switch_wrinkle(name: str) -> Json:
        on = given("on", bool)
        return changed(lambda draft: rules.switch_wrinkle(draft, name, on, live.wrinkle_options.get(name)))

    @routes.post("/wrinkles/<name>/<option>")
    def set_option(name: str, option: str) -> Json:
        value = body().get("value")
        return changed(lambda draft: rules.set_option(draft, name, option, value, live.wrinkle_options.get(name)))

    @routes.post("/fixes/<key>")
    def press_fix(key: str) -> Json:
        def make(draft: Draft) -> Change:
            for problem in live.now.latest.problems:
                if fix := buttons(problem, draft.deck).get(key):
                    return apply_fix(draft, fix, card_of(problem, draft.deck))
            raise BadInput(
                "fix-gone", "the deck has changed, and that fix no longer applies", "look at its problems again"
            )

        return saved(plain_edit(make))

    @routes.post("/lost/<any(restore, forget):action>")
    def settle_lost(action: str) -> Json:
        return {"state": state_json(live, live.restore_lost() if action == "restore" else live.forget_lost())}

    @routes.post("/undo")
    def undo() -> Json:
        undone, now = live.undo()
        return {"state": state_json(live, now), "undone": undone}

    return routes


def _check_base(now: str, typed: str) -> None:
    if body().get("base", now) != now and typed.strip() != now:
        raise BadInput(
            "conflict", "somebody else changed this meanwhile", "nothing was overwritten: choose which to keep"
        )
