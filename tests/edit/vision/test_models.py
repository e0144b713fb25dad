"""Getting the models, from stand-in files on a server of our own."""

import functools
import hashlib
import tarfile
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from deckgen.cli import editing
from deckgen.edit.vision import models
from tests.helpers import run
from tests.portraits import files_in, headshot, rows_of

CONTENTS = {model.name: model.name.encode() * 99 for model in models.MODELS}


@pytest.fixture(autouse=True)
def makers(tmp_path, monkeypatch):
    (served := tmp_path / "served").mkdir()
    server = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(SimpleHTTPRequestHandler, directory=served))
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    stand_ins = []
    for name, data in CONTENTS.items():
        (served / name).write_bytes(data)
        address = f"http://127.0.0.1:{server.server_port}/{name}"
        stand_ins.append(models.Model(name, len(data), hashlib.sha256(data).hexdigest(), address))
    monkeypatch.setattr(models, "MODELS", stand_ins)
    monkeypatch.setenv("DECKGEN_MODEL_DIR", str(tmp_path / "kept"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield served
    server.shutdown()
    server.server_close()


def test_they_are_downloaded_once(tmp_path, makers):
    assert "now in" in run("models").output and files_in(tmp_path / "kept") == CONTENTS
    for path in makers.iterdir():
        path.unlink()
    assert "already in" in run("models").output


@pytest.mark.parametrize(("served", "said"), [(None, "cannot download"), (b"<html>Sign in", "cut short or altered")])
def test_a_failed_download_writes_nothing(tmp_path, makers, served, said):
    path = makers / "selfie_segmentation.tflite"
    path.write_bytes(served) if served else path.unlink()
    result = run("models")
    assert result.exit_code == 1 and said in result.output and "--from" in result.output
    assert files_in(tmp_path / "kept") == {}


def test_they_can_come_from_loose_files_or_npm_archives(tmp_path, makers):
    (stick := tmp_path / "stick").mkdir()
    first, second = (path.rename(stick / path.name) for path in sorted(makers.iterdir()))
    with tarfile.open(stick / "mediapipe.tgz", "w:gz") as archive:
        archive.add(second, f"package/{second.name}")
    second.unlink()
    first.write_bytes(b"cut short")
    assert "is damaged" in run("models", "--from", stick).output
    first.write_bytes(CONTENTS[first.name])
    assert run("models", "--from", stick).exit_code == 0 and files_in(tmp_path / "kept") == CONTENTS


def test_with_a_damaged_model_the_framing_still_happens(tmp_path):
    headshot(tmp_path / "snaps/Ana.jpg")
    (tmp_path / "kept").mkdir()
    (tmp_path / "kept/face_detection_full_range.tflite").write_bytes(b"half")
    result = run("new", tmp_path / "lab", "--photos", tmp_path / "snaps")
    assert "this model is damaged" in result.output and "Download" not in result.output
    assert rows_of(tmp_path / "lab/characters.csv")["Ana"]["Crop"] not in ("", "0% 0% 100% 100%")


@pytest.mark.parametrize("answer", [True, False])
def test_a_terminal_is_asked_only_once(tmp_path, monkeypatch, answer):
    asked = []
    monkeypatch.setattr(editing, "_is_terminal", lambda: True)
    monkeypatch.setattr("click.confirm", lambda text, default: asked.append(text) or answer)
    for _ in range(2):
        editing._offer_models()
    assert len(asked) == 1 and (files_in(tmp_path / "kept").keys() >= CONTENTS.keys()) == answer
