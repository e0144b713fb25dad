"""deckgen as a stranger installs it: from a wheel or a git URL, with no checkout to lean on."""

import os
import shutil
import subprocess
import zipfile

import pikepdf
import pytest

from tests.helpers import DECKS, ROOT

pytestmark = pytest.mark.skipif(not shutil.which("uv"), reason="needs uv, to build and install a wheel")


def call(*command, folder):
    # The last two would have it compile every module of every package, or the same ones for each command.
    dropped = ("PYTHONPATH", "UV_COMPILE_BYTECODE", "PYTHONDONTWRITEBYTECODE")
    environment = {name: value for name, value in os.environ.items() if name not in dropped}
    subprocess.run(list(map(str, command)), cwd=folder, env=environment, check=True)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A repository of the working tree, in which somebody has left a private deck."""
    folder = tmp_path_factory.mktemp("source")
    for name in ("deckgen", "templates", "fonts", "decks"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    shutil.copy(DECKS / "llama.yaml", folder / "decks/private.yaml")
    return folder


def deckgen_from(requirement, *arguments, folder):
    call(
        "uvx", "--quiet", "-c", ROOT / "requirements.lock", "--from", requirement, "deckgen", *arguments, folder=folder
    )


def press_pages(folder, stem):
    with pikepdf.open(folder / f"output/{stem}/{stem}-press.pdf") as pdf:
        return len(pdf.pages)


def test_a_wheel_holds_all_it_needs_and_nothing_private(source, tmp_path):
    call("uv", "build", "--quiet", "--out-dir", tmp_path, folder=source)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    assert "deckgen/bundled/fonts/LICENSE-Baloo2.txt" in names and not [name for name in names if "private" in name]
    for deck, pages in (("lab2024", 108), ("llama", 112)):
        deckgen_from(wheel, "new", deck, "--from", deck, folder=tmp_path)
        deckgen_from(wheel, "build", f"{deck}/deck.yaml", "--strict", folder=tmp_path)
        assert press_pages(tmp_path, deck) == pages


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_a_git_url_installs_and_builds_both_decks(source, tmp_path):
    """It installs the same files as the wheel, whose test makes every output."""
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false")
    for step in (("init", "-q"), ("add", "."), ("commit", "-qm", "Snapshot")):
        call(*git, *step, folder=source)
    for deck, pages in (("lab2024", 108), ("llama", 112)):
        shutil.copy(DECKS / f"{deck}.yaml", tmp_path)
        deckgen_from(f"git+{source.as_uri()}", "build", f"{deck}.yaml", "--only", "press", "--strict", folder=tmp_path)
        assert press_pages(tmp_path, deck) == pages
