import os
from datetime import timedelta
from pathlib import Path

import hypothesis
import pytest
from django.core.cache import cache
from django.utils import timezone, translation

from tests.campaign import Campaign
from tests.model_files import lay_out_models

hypothesis.settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(hypothesis.HealthCheck),
)
hypothesis.settings.load_profile("quick")

LOCK_TESTS = (
    "tests/annotation/workflows/",
    "tests/annotation/jobs/",
    "tests/annotation/labeling/test_leases.py",
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Markers that follow from a test's folder and fixtures, for tests/run.py to choose by."""
    for item in items:
        if item.nodeid.startswith("tests/annotation/"):
            item.add_marker("both_stacks")
        if item.nodeid.startswith(LOCK_TESTS):
            item.add_marker("locks")
        if "real_data" in item.fixturenames:
            item.add_marker("real_data")


@pytest.fixture(scope="session")
def models_folder(tmp_path_factory):
    folder = lay_out_models(tmp_path_factory.mktemp("models"))
    os.environ["STREETSCRIBE_MODELS"] = str(folder)
    return folder


@pytest.fixture(scope="session")
def real_data():
    if not (folder := os.environ.get("STREETSCRIBE_TEST_DATA")):
        pytest.skip("STREETSCRIBE_TEST_DATA names no folder of real photos")
    return Path(folder).resolve()


@pytest.fixture
def empty_site(db, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "files"
    cache.clear()
    yield
    translation.deactivate()  # a request leaves its language on the thread


@pytest.fixture
def campaign(empty_site):
    return Campaign()


class Clock:
    """The server's clock, which stands still until it is moved."""

    def __init__(self):
        self.now = timezone.now().replace(microsecond=0)

    def advance(self, **span):
        self.now += timedelta(**span)


@pytest.fixture
def clock(monkeypatch):
    stopped = Clock()
    monkeypatch.setattr(timezone, "now", lambda: stopped.now)
    return stopped
