"""Starting and stopping `deckgen preview`."""

import re
import signal
import socket
import subprocess
import sys

import pytest

from deckgen.preview import server
from tests.helpers import run, write
from tests.preview.client import QUIZ, Client


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process there")
def test_it_prints_its_address_and_stops_on_ctrl_c(tmp_path):
    deck = write(tmp_path / "deck.yaml", QUIZ)
    # A test run in the background passes on a setting that ignores Ctrl-C.
    start = "import signal as s; s.signal(s.SIGINT, s.default_int_handler); from deckgen.cli import main; main()"
    command = [sys.executable, "-c", start, "preview", tmp_path, "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            address = re.search(r"http://\S+", process.stdout.readline())[0]
            assert Client(address, deck).names() == ["One", "Two"]
            process.send_signal(signal.SIGINT)
            _, errors = process.communicate(timeout=60)
        finally:
            process.kill()
    assert (process.returncode, errors) == (0, "")


def test_a_busy_port_is_passed_over_unless_it_was_asked_for(tmp_path, monkeypatch):
    deck = write(tmp_path / "deck.yaml", QUIZ)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run("preview", deck, "--port", port, "--no-open")
        assert (result.exit_code, f"port {port} is in use" in result.stderr) == (2, True)
        monkeypatch.setattr(server, "DEFAULT_PORT", port)
        with server.serving(deck) as address:
            assert f":{port}/" not in address


def test_a_mistyped_deck_name_is_an_error(tmp_path):
    write(tmp_path / "quiz.yaml", QUIZ)
    result = run("preview", tmp_path / "quizz.yaml", "--no-open")
    assert (result.exit_code, 'did you mean "quiz.yaml"?' in result.stderr) == (1, True)
