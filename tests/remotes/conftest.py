import shutil
from contextlib import ExitStack
from itertools import count

import pytest
from playwright.sync_api import sync_playwright

from tests.remotes.party import Party, eventually
from tests.remotes.phone import FRUGAL, Screens

CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")  # The lightest first.


@pytest.fixture
def start(tmp_path):
    """Starts a host, and afterwards checks that no request made it stumble."""
    parties, numbers = [], count()
    with ExitStack() as running:

        def start(game, *flags, serves=True, **options):
            party = Party(tmp_path / f"host{next(numbers)}", game, *flags, **options)
            parties.append(running.enter_context(party))
            if serves:
                eventually(party.is_serving)
            return party

        yield start
    for party in parties:
        assert "Traceback" not in party.host.output


@pytest.fixture
def party(start):
    return start("two-some")


@pytest.fixture(scope="module")
def shared_party(tmp_path_factory):
    """For tests that change nothing."""
    with Party(tmp_path_factory.mktemp("host"), "two-some") as party:
        eventually(party.is_serving)
        yield party


@pytest.fixture(scope="module")
def browser():
    if not (chromium := next(filter(None, map(shutil.which, CHROMIUMS)), None)):
        pytest.skip("the pages are tested in Chromium: apt install chromium-headless-shell")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=FRUGAL)
        yield browser
        browser.close()


@pytest.fixture
def screens(browser):
    screens = Screens(browser)
    yield screens
    for context in browser.contexts:
        context.close()
    assert screens.faults == []
