import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from tests.helpers import ROOT
from tests.portraits import MODELS

# Seeded and untimed, so that a property test fails only for a real fault.
settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """New for each run, and shared by its workers. A test that needs an empty cache sets its own."""
    folder = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        folder = folder.parent
    os.environ["DECKGEN_CACHE_DIR"] = str(folder / "cache")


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
