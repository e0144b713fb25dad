"""What the page can change. Each edit names the revision it was made against, and answers with the new state."""

from io import BytesIO
from typing import Any, TypeVar

from flask import Blueprint, Response, abort, request, send_file

from deckgen.edit import cards, rules
from deckgen.edit.change import Draft
from deckgen.edit.uploads import photo_change
from deckgen.preview.builds import Builder
from deckgen.preview.live import Edit, LiveDeck, plain_edit
from deckgen.preview.view import Json, shown_problem, state_json
from deckgen.problems import Problems

Wanted = TypeVar("Wanted")

_JSON_BYTES = 200_000


def edit_routes(live: LiveDeck) -> Blueprint:
    routes = Blueprint("edits", __name__)

    def saved(edit: Edit, burst: str = "") -> Json:
        change, now = live.edit(request.args.get("revision", 0, int), edit, burst)
        return {"state": state_json(now), "card": change.card}

    @routes.post("/cards/<int:index>/field")
    def set_field(index: int) -> Json:
        field, text, burst = _given("field", str), _given("text", str), _body().get("burst")
        edit = plain_edit(lambda draft: cards.set_field(draft, _existing(draft, index), field, text))
        return saved(edit, f"{index} {field} {burst}" if burst else "")

    @routes.post("/cards/<int:index>/photo")
    def set_photo(index: int) -> Json:
        data, name, found = request.get_data(), request.args.get("name", ""), Problems()
        answer = saved(lambda draft: photo_change(draft, _existing(draft, index), data, name, found))
        return answer | {"remarks": [shown_problem(problem) for problem in found]}

    @routes.post("/cards/<int:index>/remove")
    def remove_card(index: int) -> Json:
        return saved(plain_edit(lambda draft: cards.remove_card(draft, _existing(draft, index))))

    @routes.post("/cards/add")
    def add_card() -> Json:
        return saved(plain_edit(cards.add_card))

    @routes.post("/players")
    def set_players() -> Json:
        players = _given("players", str)
        return saved(plain_edit(lambda draft: rules.set_players(draft, players)))

    @routes.post("/wrinkles/<name>")
    def switch_wrinkle(name: str) -> Json:
        on = _given("on", bool)
        return saved(plain_edit(lambda draft: rules.switch_wrinkle(draft, name, on)))

    @routes.post("/wrinkles/<name>/<option>")
    def set_option(name: str, option: str) -> Json:
        value = _body().get("value")
        return saved(plain_edit(lambda draft: rules.set_option(draft, name, option, value)))

    @routes.post("/undo")
    def undo() -> Json:
        undone, now = live.undo()
        return {"state": state_json(now), "undone": undone}

    return routes


def build_routes(builder: Builder) -> Blueprint:
    routes = Blueprint("builds", __name__)

    @routes.post("/build")
    def build() -> Json:
        return builder.build()

    @routes.get("/downloads/<name>")
    def download(name: str) -> Response:
        if (content := builder.download(name)) is None:
            abort(404)
        return send_file(BytesIO(content), as_attachment=True, download_name=name)

    return routes


def _body() -> dict[str, Any]:
    request.max_content_length = _JSON_BYTES
    if not isinstance(body := request.get_json(), dict):
        abort(400)
    return body


def _given(name: str, kind: type[Wanted]) -> Wanted:
    if not isinstance(value := _body().get(name), kind):
        abort(400)
    return value


def _existing(draft: Draft, index: int) -> int:
    if index >= len(draft.deck.cards):
        abort(404)
    return index
