"""The JSON that the server sends, against the declaration that the page's scripts are type-checked with."""

import json
import re
import uuid
from pathlib import Path

import pytest

import deckgen.preview
from tests.preview.client import GAME, QUIZ, Client, photo, save

SOURCE = (Path(deckgen.preview.__file__).parent / "static" / "types.d.ts").read_text(encoding="utf-8")
SOURCE = re.sub(r"//.*|/\*.*\*/", "", SOURCE)
ALIASES = dict(re.findall(r"^type (\w+) = (.*);", SOURCE, re.M))
INTERFACES = {
    name: (re.findall(r"\w+", bases), body)
    for name, bases, body in re.findall(r"^interface (\w+)(?: extends (.*))? \{((?s:.*?))^\}", SOURCE, re.M)
}
PRIMITIVES = {"string": (str,), "number": (int, float), "boolean": (bool,), "null": (type(None),), "never": ()}


def split(declared, separator):
    """At each separator that is outside all brackets."""
    parts, depth = [""], 0
    for letter in declared:
        depth += (letter in "([<") - (letter in ")]>")
        if letter == separator and not depth:
            parts.append("")
        else:
            parts[-1] += letter
    return [part.strip() for part in parts if part.strip()]


def fields_of(interface):
    """Each field's type, and whether it is optional."""
    bases, body = INTERFACES[interface]
    inherited = {name: field for base in bases for name, field in fields_of(base).items()}
    return inherited | {name: (kind, bool(mark)) for name, mark, kind in re.findall(r"(\w+)(\??): (.*);", body)}


def mismatches(value, declared, at="answer"):
    wrong = [f"{at} is {value!r:.60}, not {declared}"]
    if len(options := split(declared, "|")) > 1:
        found = [mismatches(value, option, at) for option in options]
        return [line for lines in found for line in lines] if all(found) else []
    if declared in PRIMITIVES:
        return [] if type(value) in PRIMITIVES[declared] else wrong
    if declared in ALIASES:
        return mismatches(value, ALIASES[declared], at)
    if declared.startswith('"'):
        return [] if value == json.loads(declared) else wrong
    if declared.endswith(")"):
        return mismatches(value, declared[1:-1], at)
    if type(value) is not (list if declared.endswith("]") else dict):
        return wrong

    if match := re.fullmatch(r"(.+)\[\]", declared):
        kinds = dict.fromkeys(range(len(value)), match[1])
    elif match := re.fullmatch(r"Record<string, (.+)>", declared):
        kinds = dict.fromkeys(value, match[1])
    elif declared.startswith("["):
        kinds = dict(enumerate(split(declared[1:-1], ",")))
    else:
        fields = {name: field for part in split(declared, "&") for name, field in fields_of(part).items()}
        kinds = {name: kind for name, (kind, is_optional) in fields.items() if name in value or not is_optional}
    items = value if isinstance(value, dict) else dict(enumerate(value))
    if items.keys() != kinds.keys():
        return [f"{at} and {declared} do not both have {sorted(items.keys() ^ kinds.keys())}"]
    return [line for key, item in items.items() for line in mismatches(item, kinds[key], f"{at}.{key}")]


def checked(client, path, body=None):
    """The answer to a GET, or to a POST of `body`, once it is found to be as declared for that path."""
    answer = client.get(f"/{path}") if body is None else client.post(f"/{path}", body)
    assert answer.status == 200, answer.content
    routes = re.findall(
        r"^  (?:\[path: `(.*)`\]|(\w+)): (.*);", INTERFACES["Gets" if body is None else "Posts"][1], re.M
    )
    (declared,) = (
        kind
        for template, name, kind in routes
        if re.fullmatch(".*".join(map(re.escape, (template or name).split("${string}"))), path)
    )
    assert mismatches(answer.json, declared) == []
    return answer.json


@pytest.mark.parametrize(
    "fix", [{"id": "a"}, {"id": "a", "label": "b", "more": "c"}, {"id": 1, "label": "b"}, {"id": None, "label": "b"}]
)
def test_a_missing_extra_or_mistyped_field_is_noticed(fix):
    assert not mismatches([{"id": "a", "label": "b"}], "Fix[] | null")
    assert mismatches([fix], "Fix[] | null")


def test_the_state_of_a_game_is_as_declared(preview):
    deck = GAME.replace("3-4", "3-9") + "    picture: ada.jpg\n"
    client = preview(deck, {"ada.jpg": photo()})
    state = checked(client, "state?after=0")
    game = state["deck"]["game"]
    # Empty lists and nulls would agree with any declaration.
    assert game["deal"] and state["deck"]["cards"][-1]["crop"]
    assert any(problem["fixes"] for problem in game["findings"])
    assert any(wrinkle["options"] for wrinkle in game["wrinkles"])

    save(client.deck, "title: [")
    client.state(until=lambda state: state["broken"])
    assert checked(client, "state?after=0")["last_good"]


def test_answers_about_a_deck_are_as_declared(preview):
    client = preview(QUIZ)
    assert checked(client, "cards/add", {})["card"] == 2
    checked(client, "undo", {})
    checked(client, "settings/title", {"text": "Other"})
    save(client.deck, QUIZ)
    assert client.state(until=lambda state: state["lost"]) and checked(client, "state?after=0")["lost"]
    checked(client, "lost/forget", {"ids": ["-1 title"]})
    assert checked(client, "documents/sheets")
    assert checked(client, "room?name=title")["most"]
    assert checked(client, "build", {})["files"]
    checked(client, "downloads")
    assert checked(client, "orders")["unordered"]
    assert checked(client, "orders", {})["ok"]
    assert not mismatches(client.post("/fixes/gone").refusal, "Reason")


def test_the_start_pages_answers_are_as_declared(start_page):
    client, batch = Client(start_page, None), str(uuid.uuid4())
    checked(client, "models")
    checked(client, "inbox")
    checked(client, f"inbox?batch={batch}&name=people.csv", b"name\nAda Example\n")
    source = next(one["name"] for one in checked(client, "decks")["starters"] if one["takes_people"])
    checked(client, f"inbox?batch={batch}&name=Ada.jpg", photo())
    deck = {"source": source, "title": "Lab", "audience": "lab", "repeat": False, "batch": batch}
    proposal = checked(client, "proposal", deck)
    assert proposal["questions"] and proposal["people"][0]["photo"]
    checked(client, "decks", deck | {"shown": proposal["key"]})
    assert checked(client, "decks")["decks"]
