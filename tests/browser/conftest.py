import itertools

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.person import Person, chromium, launch
from tests.browser.team import Team
from tests.client import Client
from tests.model_files import with_toy_faces
from tests.site import Site

expect.set_options(timeout=20_000)


def pytest_itemcollected(item):
    item.add_marker("browser")


# Playwright runs an event loop while it is open, and Django refuses queries beside one: so not a session.
@pytest.fixture(scope="module")
def playwright():
    if not chromium():
        pytest.skip("Chromium is not installed")
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="module")
def browser(playwright, tmp_path_factory):
    return launch(playwright, tmp_path_factory.mktemp("fonts"))


@pytest.fixture
def visit(browser):
    """Opens a browser of its own for each person. No page may raise an error or call another host."""
    people = []

    def open_browser(url, client=None, **options):
        people.append(Person(browser, url, client, **options))
        return people[-1]

    yield open_browser
    for person in people:
        person.context.close()
    faults = [fault for person in people for fault in person.faults]
    assert not faults, "\n".join(faults)


@pytest.fixture(scope="session")
def shared_site(tmp_path_factory, models_folder):
    models = with_toy_faces(models_folder, tmp_path_factory.mktemp("models"))
    with Site(tmp_path_factory.mktemp("site"), {"STREETSCRIBE_MODELS": models}) as site:
        yield site, Client(site.url).join(site.setup_link, "root"), {}, itertools.count(1)


@pytest.fixture
def team(shared_site, visit):
    """A new project on the shared site. No web process may die, though a page's retry would hide that."""
    site, admin, accounts, numbers = shared_site
    earlier = len(site.output)
    yield Team(site, admin, accounts, f"Project {next(numbers)}", visit)
    assert "Unexpected exit" not in site.output[earlier:]
