"""How an evening ends, and begins again, with phones open in Chromium."""

import pytest
from playwright.sync_api import expect

from host.remotes.web.streams import DROPPED_LEASE_SECONDS
from tests.remotes.party import NAMES, eventually

pytestmark = pytest.mark.slow


def seats(party):
    return [seat["name"] for seat in party.view()["seats"]]


def restart(party):
    party.kill()
    party.launch()
    eventually(party.is_serving)


def test_goodnight_gets_a_goodbye_and_quiet_until_someone_asks_to_play(start, screens):
    party = start("two-some", "--input", "keys", "--set", "two_some.points_to_win=3")
    for line in ["different", "same"] * 2:
        party.host.type(line)
    party.host.next("over")
    ann, ben, cat = phones = [screens.phone(party, name) for name in NAMES[:3]]
    cat.lock()
    ben.tap("More")
    ann.choose(ann.view()["asks"][0], "goodnight")
    expect(ann.page.locator("#goodbye")).to_be_visible()
    cat.lock(False)
    for phone in phones:
        expect(phone.page.get_by_role("heading", name=f"Goodnight, {phone.name}!")).to_be_visible()
        expect(phone.page.locator("#table, dialog[open]").locator("visible=true")).to_have_count(0)
    cat.page.reload()
    expect(cat.page.get_by_label("Your name")).to_have_value("Cat")
    assert (seats(party), party.view()["step"]) == ([], "start")
    assert "let's play" in party.events("say")[-1]["text"]

    restart(party)  # Next week.
    assert party.host.next("listen")["ask"]["kind"] == "regulars"
    assert seats(party) == []
    ben.tap("Start another party")
    ben.expect_seated()
    expect(ben.page.locator("#goodbye")).to_have_count(0)
    assert seats(party) == ["Ben"]


def test_a_guest_whose_leaving_was_said_aloud_in_the_lobby_stays_out(start, screens):
    party = start(None, "--input", "keys")
    screens.phone(party, "Ann")
    ben = screens.phone(party, "Ben")
    for line in ("someone's leaving", "Ben"):
        party.host.type(line)
    expect(ben.page.get_by_text("no longer has a seat")).to_be_visible()
    assert seats(party) == ["Ann"]


def test_the_owner_keeps_the_panel_through_a_new_game_and_a_hidden_page(party, screens):
    ann, ben = (screens.phone(party, name) for name in NAMES[:2])
    ann.lock()
    restart(party)
    ben.expect_seated()
    ben.choose(ben.view()["asks"][0], "no")
    eventually(lambda: ben.page.wait_for_timeout(50) or seats(party) == ["Ben"])
    ann.lock(False)
    eventually(lambda: ann.page.wait_for_timeout(50) or seats(party) == ["Ann", "Ben"])

    for button in ("More", "Sound and decks"):
        ann.tap(button)
    ann.lock()
    ann.page.wait_for_timeout((DROPPED_LEASE_SECONDS + 1) * 1000)
    assert party.view()["first_seat"] == "Ann"
    ann.lock(False)
    file = {"name": "ours.txt", "mimeType": "text/plain", "buffer": b"whistling\nhumming\n"}
    ann.page.get_by_label("Upload a deck").set_input_files(file)
    expect(ann.page.locator("#decks li")).to_have_count(1)
