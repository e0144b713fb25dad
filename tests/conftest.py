import os

import pytest
from hypothesis import HealthCheck, settings

from tests.portraits import MODELS

# Seeded and untimed, so that a property test fails only for a real fault.
settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    os.environ["DECKGEN_CACHE_DIR"] = str(tmp_path_factory.mktemp("cache"))


def pytest_addoption(parser):
    parser.addoption("--renew-pictures", action="store_true", help="rewrite the reference pictures that differ")


@pytest.fixture(scope="session", autouse=True)
def no_models(tmp_path_factory):
    """So that results are the same on a computer that has them."""
    os.environ["DECKGEN_MODEL_DIR"] = str(tmp_path_factory.mktemp("models"))


@pytest.fixture
def models(monkeypatch):
    monkeypatch.setenv("DECKGEN_MODEL_DIR", MODELS)
