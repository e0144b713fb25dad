"""This system's launcher, with stand-ins for uv, its installer and the browser."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
import urllib.request
from itertools import takewhile

import pytest

from tests.helpers import ROOT, write

IS_WINDOWS = sys.platform == "win32"
LAUNCHER = "Start deckgen.bat" if IS_WINDOWS else "Start deckgen.command"
# Its environments borrow the libraries that the tests run on. Each Python in them prints its id, to be stopped by.
# It cannot install anything while there is a file called "offline".
UV = f"""
import pathlib, sys, venv
if pathlib.Path("offline").exists() and sys.argv[1] == "pip":
    sys.exit("error: no network")
if sys.argv[1] == "venv":
    venv.create(sys.argv[-1], clear=True, symlinks=sys.platform != "win32")
    packages = next(pathlib.Path(sys.argv[-1]).rglob("site-packages"))
    (packages / "borrowed.pth").write_text({os.linesep.join([sysconfig.get_path("purelib"), str(ROOT)])!r})
    (packages / "id.pth").write_text("import os; print('process', os.getpid(), flush=True)")
"""


def program(path, code):
    script = write(path.with_suffix(".py"), code)
    if IS_WINDOWS:
        return write(path.with_suffix(".bat"), f'@"{sys.executable}" "%~dp0{script.name}" %*\n')
    write(path, f'#!/bin/sh\nexec "{sys.executable}" "$0.py" "$@"\n').chmod(0o755)
    return path


class Computer:
    """A new user's, with no uv."""

    def __init__(self, top):
        self.home, self.download = top / "Zoë & Co", top / "Télé (1)" / "deckgen main"
        self.download.mkdir(parents=True)
        for name in (LAUNCHER, "requirements.lock"):
            shutil.copy(ROOT / name, self.download)
        tools, self.opened = top / "tools", top / "opened"
        program(top / "uv" / "uv", UV)
        install = f"import os, shutil; shutil.copytree({str(top / 'uv')!r}, os.environ['UV_INSTALL_DIR'])"
        installer = program(tools / "powershell", install)  # elsewhere, it is what the installer runs
        browser = program(tools / "browser", f"import sys; print(sys.argv[1], file=open({str(self.opened)!r}, 'a'))")
        for name in () if IS_WINDOWS else ("sh", "cat", "curl", "dirname", "uname"):
            (tools / name).symlink_to(shutil.which(name))
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")} | {
            "PATH": str(tools) + (f";{sys.base_prefix};{os.environ['SYSTEMROOT']}\\System32" if IS_WINDOWS else ""),
            "HOME": str(self.home),
            "USERPROFILE": str(self.home),
            "LOCALAPPDATA": str(self.home / "AppData"),
            "WIN_PD_OVERRIDE_PERSONAL": str(self.home / "Documents"),
            "DECKGEN_STATE_DIR": str(self.home / "state"),
            "DECKGEN_UV_INSTALLER": write(top / "install.sh", f'"{installer}"').as_uri(),
            "BROWSER": str(browser),
        }

    def started(self, typed):
        command = [os.environ["COMSPEC"], "/c", LAUNCHER] if IS_WINDOWS else [self.download / LAUNCHER]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        folder = self.download if IS_WINDOWS else None  # as each system's double-click has it
        window = subprocess.Popen(command, cwd=folder, env=self.environment, errors="replace", **pipes)
        window.stdin.write(typed)
        window.stdin.close()
        return window

    def run(self, typed=""):
        with self.started(typed) as window:
            return window.stdout.read(), window.wait()


@pytest.fixture
def computer(tmp_path):
    return Computer(tmp_path)


def test_it_installs_uv_opens_the_start_page_and_then_needs_no_network(computer):
    with computer.started("y\n") as window:
        shown = "".join(takewhile(lambda line: "Leave this window open" not in line, window.stdout))
        found = re.search(r"process (\d+).*preview is at (\S+)", shown, re.DOTALL)
        assert found, shown
        process, address = found.groups()
        try:
            assert "happens only once" in shown
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address + "decks") as answer:
                assert os.path.samefile(json.load(answer)["folder"], computer.home / "Documents" / "deckgen")
            shutil.rmtree(computer.home / ".local" / "bin")
            said, status = computer.run()
            assert (status, f"already running at {address}" in said) == (0, True), said
            assert set(computer.opened.read_text(encoding="utf-8").split()) == {address}
        finally:
            os.kill(int(process), signal.SIGTERM)
        assert "deckgen stopped" in window.stdout.read()
    assert {path.name for path in computer.download.iterdir()} == {LAUNCHER, "requirements.lock"}


@pytest.mark.parametrize("typed", ["n\n", "\n"])
def test_nothing_is_installed_without_a_yes(computer, typed):
    said, status = computer.run(typed)
    assert (status, "Nothing was installed" in said, computer.home.exists()) == (1, True, False), said


def test_a_failed_set_up_says_so_and_is_tried_again(computer):
    write(computer.download / "offline", "")
    for typed in ("y\n", ""):
        said, status = computer.run(typed)
        assert (status, "no network" in said, "could not be set up" in said) == (1, True, True), said


def test_it_says_when_the_download_was_not_unzipped(computer):
    (computer.download / "requirements.lock").unlink()
    said, status = computer.run()
    assert (status, "needs the rest of the deckgen folder" in said) == (1, True), said
