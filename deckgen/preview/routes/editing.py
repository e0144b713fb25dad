"""Routes that change the deck. Each edit answers with the new state.

A card is named by its key. Typed text comes with its `base`, the value that the box held before the typing.
"""

from collections.abc import Callable, Iterable

from flask import Blueprint, abort, request

from deckgen.base.problems import BadInput, Problem, Problems
from deckgen.edit import cards, settings
from deckgen.edit.categories import set_categories
from deckgen.edit.change import Change, Draft
from deckgen.edit.fields import framing_text, shown_text
from deckgen.edit.fixes import apply_fix
from deckgen.edit.history import Direction
from deckgen.edit.pictures import (
    cutouts_change,
    deck_picture_change,
    face_change,
    framing_change,
    photo_change,
    treatment_change,
)
from deckgen.preview.advice import buttons, card_of
from deckgen.preview.live import Edit, LiveDeck, Typing
from deckgen.preview.routes import body, given
from deckgen.preview.side_effects import Target, side_effects
from deckgen.preview.view import Json, lost_id, shown_problem, state_json, step_label


def edit_routes(live: LiveDeck) -> Blueprint:
    routes = Blueprint("edits", __name__)

    def saved(
        edit: Edit, problems: Iterable[Problem] = (), typing: Typing | None = None, meant: Target | None = None
    ) -> Json:
        before = live.refresh()
        change, now = live.edit(edit, in_place=True, typing=typing)
        answer = {"state": state_json(live, now), "card": change.card, "also": side_effects(before, now, meant)}
        return answer | {"problems": [*map(shown_problem, problems)]}

    def tab() -> str:
        return request.headers.get("X-Deckgen-Tab", "")

    def typed(edit: Edit, shown: Callable[[Draft], str], meant: Target, problems: Iterable[Problem] = ()) -> Json:
        """One Undo takes back all that is sent with the same `undo_group`, as for a run of typing or dragging."""
        sent = body()
        group = f"{request.path} {sent.get('field')} {sent['undo_group']}" if sent.get("undo_group") else ""
        typing = Typing(tab(), group, lambda draft: "base" in sent and shown(draft) != sent["base"])
        return saved(edit, problems, typing=typing, meant=meant)

    def position(key: int) -> int:
        """Call it inside an edit, when the cards cannot move."""
        return live.now.position_of(key)

    @routes.post("/cards/<int:key>/field")
    def set_field(key: int) -> Json:
        field, text = given("field", str), given("text", str)
        return typed(
            lambda draft: cards.set_field(draft, position(key), field, text),
            lambda draft: shown_text(draft.deck, draft.deck.pieces[position(key)], field),
            (key, field),
        )

    @routes.post("/cards/<int:key>/photo")
    def set_photo(key: int) -> Json:
        data, name, field = request.get_data(), request.args.get("name", ""), request.args.get("field", "picture")
        problems = Problems()
        own = Typing(tab(), "", lambda draft: False)  # so that this tab's framing of it is never a conflict
        return saved(
            lambda draft: photo_change(draft, position(key), data, name, problems, field), problems, typing=own
        )

    def framed(key: int, edit: Edit, problems: Iterable[Problem] = ()) -> Json:
        return typed(edit, lambda draft: framing_text(draft.deck.pieces[position(key)]), (key, "picture"), problems)

    @routes.post("/cards/<int:key>/framing")
    def set_framing(key: int) -> Json:
        field, text, treatment = given("field", str), given("text", str), given("treatment", str)
        return framed(key, lambda draft: framing_change(draft, position(key), field, text, treatment))

    @routes.post("/cards/<int:key>/face")
    def choose_face(key: int) -> Json:
        point, problems = (given("x", float), given("y", float)), Problems()
        return framed(key, lambda draft: face_change(draft, position(key), point, problems), problems)

    @routes.post("/cards/<int:key>/treatment")
    def set_treatment(key: int) -> Json:
        treatment = given("treatment", str)
        return framed(key, lambda draft: treatment_change(draft, position(key), treatment))

    @routes.post("/cards/<int:key>/put")
    def put_on_card(key: int) -> Json:
        identity = given("identity", str)

        def edit(draft: Draft) -> Change:
            job = live.now.latest.job
            for card in job.deck.cards if job else ():
                if card.identity == identity and cards.takes_choice(draft.deck, card):
                    return cards.put_on_card(draft, card, position(key))
            raise BadInput("card-gone", "that card no longer takes people", "choose another")

        return saved(edit)

    @routes.post("/cutouts")
    def cut_out_everybody() -> Json:
        problems = Problems()
        return saved(lambda draft: cutouts_change(draft, problems), problems)

    @routes.post("/cards/<int:key>/remove")
    def remove_card(key: int) -> Json:
        return saved(lambda draft: cards.remove_cards(draft, [position(key)]))

    @routes.post("/cards/add")
    def add_card() -> Json:
        kind = given("kind", str) if "kind" in body() else None
        pile = given("pile", str) if "pile" in body() else ""
        return saved(lambda draft: cards.add_cards(draft, kind, pile=pile))

    @routes.post("/cards/<int:key>/another")
    def add_token(key: int) -> Json:
        return saved(lambda draft: cards.add_token(draft, position(key)))

    @routes.post("/settings/<name>")
    def set_setting(name: str) -> Json:
        text = given("text", str)
        return typed(
            lambda draft: (
                set_categories(draft, text) if name == "categories" else settings.set_setting(draft, name, text)
            ),
            lambda draft: settings.setting_texts(draft.deck).get(name, ""),
            (None, name),
        )

    @routes.post("/settings/<name>/picture")
    def set_deck_picture(name: str) -> Json:
        if name not in settings.PICTURES:
            abort(404)
        data, file = request.get_data(), request.args.get("name", "")
        return saved(lambda draft: deck_picture_change(draft, name, data, file))

    @routes.post("/wrinkles/<name>")
    def switch_wrinkle(name: str) -> Json:
        on = given("on", bool)
        return saved(lambda draft: settings.switch_wrinkle(draft, name, on, live.wrinkle_options.get(name)))

    @routes.post("/wrinkles/<name>/<option>")
    def set_option(name: str, option: str) -> Json:
        value = body().get("value")
        return saved(lambda draft: settings.set_option(draft, name, option, value, live.wrinkle_options.get(name)))

    @routes.post("/fixes/<key>")
    def press_fix(key: str) -> Json:
        def make(draft: Draft) -> Change:
            for problem in (*live.now.latest.problems, *live.build_problems):
                if fix := buttons(problem, draft.deck).get(key):
                    return apply_fix(draft, fix, card_of(problem, draft.deck))
            message = "the deck has changed, and that fix no longer applies"
            raise BadInput("fix-gone", message, "look at its problems again")

        return saved(make)

    @routes.post("/lost/<any(restore, forget):action>")
    def settle_lost(action: str) -> Json:
        chosen, now = given("ids", list), live.now
        targets = {one.entry.target for one in now.lost if lost_id(one.entry, now) in chosen}
        return {"state": state_json(live, live.settle_lost(targets, action == "restore"))}

    @routes.post("/<any(undo, redo):direction>")
    def take_back(direction: Direction) -> Json:
        step, now = live.take_back(direction)
        return {"state": state_json(live, now), "undone": step and step_label(step, now)}

    return routes
