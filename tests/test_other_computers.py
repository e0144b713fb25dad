"""What differs on Windows, as far as it can be tested elsewhere."""

import os
import shutil
import stat
import subprocess
import sys

import pytest

from deckgen.pipeline.staging import staged
from tests.helpers import ROOT, page_texts, write


def test_on_windows_a_pattern_is_not_matched_against_files_but_home_is_expanded(tmp_path):
    write(tmp_path / "q.yaml", "title: T\ncards: [{name: Old wizard}, {name: Knight}]\n")
    write(tmp_path / "wizard notes.txt", "")
    as_on_windows = """
import os, sys, types, click.core, deckgen.cli
click.core.os = types.SimpleNamespace(**{**vars(os), "name": "nt"})
deckgen.cli.sys = types.SimpleNamespace(**{**vars(sys), "platform": "win32"})
deckgen.cli.main()
"""
    arguments = ["build", "~/q.yaml", "--cards", "*wizard*", "--only", "sheets", "-o", "out"]
    home = {"HOME": str(tmp_path), "USERPROFILE": str(tmp_path)}
    subprocess.run([sys.executable, "-c", as_on_windows, *arguments], cwd=tmp_path, env=os.environ | home, check=True)
    (sheets,) = tmp_path.glob("out/**/*sheets.pdf")
    assert "Old wizard" in page_texts(sheets)[0] and "Knight" not in page_texts(sheets)[0]


def test_files_wait_in_a_folder_as_open_as_any_other(tmp_path):
    (tmp_path / "plain").mkdir()
    with staged(tmp_path / "out"):
        (waiting,) = (tmp_path / "out").iterdir()
        assert stat.S_IMODE(waiting.stat().st_mode) == stat.S_IMODE((tmp_path / "plain").stat().st_mode)


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_a_checkout_with_windows_line_endings_leaves_the_art_as_it_is(tmp_path):
    shutil.copy(ROOT / ".gitattributes", tmp_path)
    art = tmp_path / "llama.svg"
    art.write_bytes(b"<svg>\n</svg>\n")
    git = ["git", "-c", "core.autocrlf=true"]
    for step in (["init", "-q"], ["add", "."], ["checkout-index", "--all", "--prefix=copy/"]):
        subprocess.run([*git, *step], cwd=tmp_path, check=True)
    assert (tmp_path / "copy/llama.svg").read_bytes() == art.read_bytes()
