"""Talking to a running preview as its page does."""

import http.client
import json
import re
from io import BytesIO
from typing import NamedTuple
from urllib.parse import quote, urlsplit

from PIL import Image

GAME = """\
# Our present
title: Test lab
game: danger-llamas
players: 3-4   # for now
wrinkles:
  - steal      # a favourite
cards:
  - {kind: llama, count: 6}
  - {kind: character, name: Extra, count: 18}
  - kind: character
    name: Ada Example   # the boss
    role: Professor
"""
QUIZ = "title: Quiz\ncards:\n  - {name: One, text: First}\n  - {name: Two, text: Second}\n"
LISTED = "title: Quiz\ncards:\n  - spreadsheet: {}\n"


def photo(colour="red", size=(900, 1500), kind="JPEG"):
    """Its lower half is blue, which shows where a crop fell."""
    image = Image.new("RGB", size, colour)
    image.paste("blue", (0, size[1] // 2, *size))
    image.save(encoded := BytesIO(), kind)
    return encoded.getvalue()


def save(path, content):
    """All at once, so that the preview cannot catch it half written."""
    waiting = path.with_name("saving")
    waiting.write_bytes(content if isinstance(content, bytes) else content.encode("utf-8"))
    waiting.replace(path)


def text_of(path):
    """With its line endings as they are."""
    return path.read_bytes().decode("utf-8")


class Answer(NamedTuple):
    status: int
    headers: dict
    content: bytes

    @property
    def json(self):
        return json.loads(self.content)

    @property
    def refusal(self):
        assert self.status == 409, self.content[:200]
        return self.json["refusal"]


class Client:
    def __init__(self, address, deck):
        self.address, self.deck, self.port = address, deck, urlsplit(address).port
        self.token = re.search('deckgen-token" content="(.*?)"', self.get("/").content.decode())[1]

    def send(self, method, path, body=None, headers=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        try:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return Answer(response.status, dict(response.headers), response.read())
        finally:
            connection.close()

    def get(self, path, **headers):
        return self.send("GET", path, headers={name.replace("_", "-"): value for name, value in headers.items()})

    def state(self, until=lambda state: True):
        """Waits for news until `until` holds."""
        state = self.get("/state").json
        while not until(state):
            news = self.get(f"/state?after={state['version']}").json
            assert news["version"] != state["version"], f"no more news after {state}"
            state = news
        return state

    def names(self, state=None):
        return [card["name"] for card in (state or self.state())["deck"]["cards"]]

    def card(self, name):
        return next(card for card in self.state()["deck"]["cards"] if card["name"] == name)

    def post(self, path, body=None):
        content = body if isinstance(body, bytes) else json.dumps(body or {})
        return self.send("POST", path, content, {"X-Deckgen-Token": self.token, "Content-Type": "application/json"})

    def set(self, index, field, text, **more):
        """Types over what the page shows for the card at this position."""
        card = self.state()["deck"]["cards"][index]
        base = {"base": card["fields"][field]} if field in card["fields"] else {}
        return self.post(f"/cards/{card['key']}/field", {"field": field, "text": text, **base, **more})

    def card_path(self, index):
        return f"/cards/{self.state()['deck']['cards'][index]['key']}"

    def remove(self, index):
        return self.post(f"{self.card_path(index)}/remove")

    def drop(self, index, name, content):
        return self.post(f"{self.card_path(index)}/photo?name={quote(name, safe='')}", content)
