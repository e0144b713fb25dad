"""Getting the models, from stand-in files on a server of our own."""

import functools
import hashlib
import shutil
import ssl
import subprocess
import sys
import tarfile
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from deckgen.cli import editing
from deckgen.edit.vision import models
from tests.helpers import run, write
from tests.portraits import files_in, headshot, rows_of

CONTENTS = {model.name: model.name.encode() * 99 for model in models.MODELS}


@contextmanager
def serving(folder, context=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        if context:
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server.server_port
        server.shutdown()


@pytest.fixture(autouse=True)
def makers(tmp_path, monkeypatch):
    """Serves the models at their old addresses only."""
    (served := tmp_path / "served").mkdir()
    monkeypatch.setenv("DECKGEN_MODEL_DIR", str(tmp_path / "kept"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with serving(served) as port:
        stand_ins = []
        for name, data in CONTENTS.items():
            (served / name).write_bytes(data)
            addresses = [f"http://127.0.0.1:{port}/{folder}{name}" for folder in ("new/", "")]
            stand_ins.append(models.Model(name, len(data), hashlib.sha256(data).hexdigest(), addresses))
        monkeypatch.setattr(models, "MODELS", stand_ins)
        yield served


def test_they_are_downloaded_once(tmp_path, makers):
    assert "now in" in run("models").output and files_in(tmp_path / "kept") == CONTENTS
    for path in makers.iterdir():
        path.unlink()
    assert "already in" in run("models").output


@pytest.mark.parametrize(("served", "said"), [(None, "answered 404"), (b"<html>Sign in", "cut short or altered")])
def test_a_failed_download_writes_nothing(tmp_path, makers, served, said):
    path = makers / "selfie_segmentation.tflite"
    path.write_bytes(served) if served else path.unlink()
    result = run("models")
    assert result.exit_code == 1 and said in result.output and "--from" in result.output
    assert files_in(tmp_path / "kept") == {}


def test_the_current_address_is_tried_first_and_the_old_one_if_it_serves_something_else(tmp_path, makers):
    first, second = CONTENTS
    (makers / "new").mkdir()
    (makers / first).rename(makers / "new" / first)
    (makers / "new" / second).write_bytes(b"a later version")
    assert run("models").exit_code == 0 and files_in(tmp_path / "kept") == CONTENTS


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
def test_a_certificate_must_be_one_that_the_system_trusts(tmp_path, makers, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    config = write(tmp_path / "openssl.cnf", "[req]\ndistinguished_name = name\n[name]\n")  # Windows may have none
    new = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(
        [*new.split(), "-config", config, "-keyout", key, "-out", certificate], check=True, capture_output=True
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    with serving(makers, context) as port:
        secure = [model._replace(addresses=[f"https://127.0.0.1:{port}/{model.name}"]) for model in models.MODELS]
        monkeypatch.setattr(models, "MODELS", secure)
        assert "does not trust the server's certificate" in " ".join(run("models").output.split())
        if sys.platform == "linux":  # the only system whose certificates a test can choose
            monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
            assert run("models").exit_code == 0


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
