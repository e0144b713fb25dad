import contextlib
import gc
import hashlib
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.helpers import DECKS, ROOT, run, write
from tests.portraits import MODELS

pytest_plugins = ["tests.chromium"]

# Seeded and untimed, so that a property test fails only for a real fault.
settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory):
    """New for each run, and shared by its workers."""
    folder = tmp_path_factory.getbasetemp()
    return folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder


@pytest.fixture(scope="session")
def shared_build(shared_folder, tmp_path_factory):
    """Builds a deck with these flags once in a run, and returns the output folder. Copy that before changing it.

    The deck is the path of a file that no test changes, or the text of a `d.yaml`. What the command said is in
    `said.txt`, beside the folder. Do not call this while deckgen is patched.
    """

    def shared_build(deck, *flags):
        home = shared_folder / hashlib.sha256(repr((deck, flags)).encode()).hexdigest()[:16]
        if not home.exists():
            with contextlib.chdir(own := tmp_path_factory.mktemp("shared")):
                result = run(
                    "build", deck if isinstance(deck, Path) else write(own / "d.yaml", deck), "-o", "out", *flags
                )
            assert result.exit_code == 0, result.output
            write(own / "said.txt", result.stdout)
            with contextlib.suppress(OSError):  # another worker was quicker
                own.rename(home)
        return home / "out"

    return shared_build


@pytest.fixture(scope="session")
def shipped_build(shared_build):
    """The folder of all the default files of a deck such as "lab2024" or "llama", built strictly."""
    return lambda name: shared_build(DECKS / f"{name}.yaml", "--strict")


@pytest.fixture(scope="session", autouse=True)
def private_cache(shared_folder):
    """A test that needs an empty cache sets its own."""
    os.environ["DECKGEN_CACHE_DIR"] = str(shared_folder / "cache")


@pytest.fixture(scope="session", autouse=True)
def private_history(tmp_path_factory):
    os.environ["DECKGEN_STATE_DIR"] = str(tmp_path_factory.mktemp("state"))


def pytest_configure():
    # A subprocess runs this checkout, whether or not it is installed.
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    # NumPy's spare threads would spin on the cores that other workers need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # As in `deckgen.cli.main`: the default threshold would scan the drawings over and over.
    gc.set_threshold(200_000, 20, 100)


def pytest_collection_finish():
    gc.freeze()  # the modules stay to the end, so need never be scanned


def pytest_addoption(parser):
    parser.addoption("--renew-pictures", action="store_true", help="rewrite the reference pictures that differ")


@pytest.fixture(scope="session", autouse=True)
def no_models(tmp_path_factory):
    """So that results are the same on a computer that has them."""
    os.environ["DECKGEN_MODEL_DIR"] = str(tmp_path_factory.mktemp("models"))


@pytest.fixture
def models(monkeypatch):
    monkeypatch.setenv("DECKGEN_MODEL_DIR", MODELS)
