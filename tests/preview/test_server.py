"""Only the preview's own page may use it."""

import json
import socket

import pytest

from deckgen.base.limits import UPLOAD_BYTES
from tests.preview.client import QUIZ, Client, photo

EDIT = json.dumps({"field": "name", "text": "Changed"})


@pytest.fixture
def client(preview):
    client = preview(QUIZ, {"private.txt": "not part of the deck"})
    yield client
    assert client.deck.read_bytes() == QUIZ.encode()


def post(client, path, headers, body=EDIT):
    return client.send("POST", path, body, {"Content-Type": "application/json", **headers})


def test_it_listens_on_loopback_only(monkeypatch, preview):
    bound, create_server = [], socket.create_server
    monkeypatch.setattr(socket, "create_server", lambda address: bound.append(address) or create_server(address))
    preview(QUIZ)
    assert bound == [("127.0.0.1", 0)]


def test_other_host_names_are_refused(client):
    assert client.get("/", Host=f"localhost:{client.port}").status == 200
    for host in ("other.example", f"other.example:{client.port}", f"localhost.example:{client.port}", "localhost:1"):
        for path in ("/", "/state"):
            answer = client.get(path, Host=host)
            assert answer.status == 403
            assert client.token.encode() not in answer.content


def test_other_origins_are_refused_even_with_the_token(client):
    for origin in ("http://other.example", "null", "http://127.0.0.1:1", f"https://127.0.0.1:{client.port}"):
        assert client.get("/state", Origin=origin).status == 403
        assert post(client, "/cards/0/field", {"Origin": origin, "X-Deckgen-Token": client.token}).status == 403


def test_other_sites_may_link_to_the_page_but_not_embed_anything(client):
    assert client.get("/", Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="document").status == 200
    assert client.get("/", Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="iframe").status == 403
    assert client.get(f"/faces/{client.card('One')['front']}", Sec_Fetch_Site="same-site").status == 403


def test_every_write_needs_this_run_s_token(client, preview):
    paths = [
        "/cards/0/field",
        "/cards/0/photo",
        "/cards/0/remove",
        "/cards/add",
        "/settings/title",
        "/wrinkles/a",
        "/undo",
    ]
    paths += ["/settings/title", "/inbox", "/people", "/models", "/fixes/a", "/lost/restore", "/reprint", "/cutouts"]
    for headers in ({}, {"X-Deckgen-Token": "é"}, {"X-Deckgen-Token": preview(QUIZ).token}):
        assert {post(client, path, headers).status for path in [*paths, "/build"]} == {403}


def test_no_other_file_is_served(client):
    client.post("/build")
    for start in ("/", "/static/", "/faces/", "/downloads/", "/documents/", "/photos/0/"):
        for name in ("private.txt", "deck.yaml", "../server.py", "..%2Flab%2Fprivate.txt", "..%5Cserver.py"):
            assert client.get(start + name).status == 404


def test_large_bodies_are_refused_unread(client):
    for path, size in (("/cards/0/photo", UPLOAD_BYTES + 1), ("/cards/0/field", 1_000_000)):
        assert post(client, path, {"X-Deckgen-Token": client.token, "Content-Length": str(size)}, None).status == 413


def test_malformed_requests_are_refused(client):
    for body in (b"{", b"[]", {"field": "name", "text": 7}):
        assert client.post("/cards/0/field", body).status == 400
    assert client.post("/cards/9/field", {"field": "name", "text": "Nobody"}).refusal["code"] == "card-gone"


def test_the_page_may_load_only_its_own_files(client):
    headers = client.get("/").headers
    policy = headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy and "*" not in policy
    assert (headers["X-Content-Type-Options"], headers["Cache-Control"]) == ("nosniff", "no-store")


def test_the_start_page_and_its_decks_have_the_same_guards(start_page, tmp_path):
    (tmp_path / "home/quiz.yaml").write_text(QUIZ, encoding="utf-8")
    client = Client(start_page, None)
    deck = f"/decks/{client.get('/decks').json['decks'][0]['id']}"
    assert client.get(f"{deck}/state").status == 307 and client.get(f"{deck}/state").status == 200
    for path in ("/decks", f"{deck}/state"):
        assert (
            client.get(path, Host="other.example").status
            == client.get(path, Origin="http://other.example").status
            == 403
        )
    assert {post(client, path, {}).status for path in ("/decks", "/inbox", f"{deck}/undo")} == {403}


def test_a_dropped_file_cannot_choose_where_it_lands(start_page, tmp_path):
    client = Client(start_page, None)
    assert client.post("/inbox?batch=../a&name=a.jpg", photo()).status == 409
    assert client.post("/inbox?batch=a&name=..%2F..%5CAna.jpg", photo()).status == 200
    deck = {"source": "blank", "title": "../Up", "audience": "", "repeat": False, "batch": "a"}
    assert client.post("/decks", deck | {"shown": "another table"}).refusal["code"] == "proposal-changed"
    assert client.post("/decks", deck | {"shown": client.post("/proposal", deck).json["key"]}).status == 200
    assert [path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.jpg")] == ["home/up/photos/Ana.jpg"]
