"""Undo from several phones at once, in Chromium, against a real host."""

import pytest
from playwright.sync_api import expect

from tests.remotes.party import NAMES, eventually, refusal


def undo_button(phone):
    phone.hurry()
    if not phone.page.locator("#menu").is_visible():
        phone.tap("More")
    button, offer = phone.page.locator("#undo button"), phone.view()["undo"]
    expect(button).to_have_attribute("data-key", f"undo {offer['id'] or 'null'}")
    return button


def vote(phone, colour):
    if phone.page.locator("#menu").is_visible():
        phone.page.locator("#menu .close").tap()
    phone.choose(phone.view()["asks"][0], colour)


def votes(seats):
    return [seat.view()["asks"][0].get("chosen") for seat in seats]


def points(party):
    return [score["points"] for score in party.view()["scores"]]


@pytest.mark.slow
def test_each_phone_undoes_its_own_move_and_a_revealed_round_asks_first(party, screens):
    ann, ben, cat, dev = phones = [screens.phone(party, name) for name in NAMES]
    for phone, colour in (ann, "blue"), (ben, "yellow"), (cat, "blue"), (cat, "yellow"):
        vote(phone, colour)
    expect(undo_button(dev)).to_have_text("Nothing of yours to undo")
    expect(undo_button(dev)).to_be_disabled()

    expect(undo_button(ann)).to_have_text("Undo: Ann picked blue")
    undo_button(ann).tap()
    eventually(lambda: votes(phones) == [None, "yellow", "yellow", None])
    expect(ben.page.locator("#captions")).to_contain_text("a secret choice from Ann")

    vote(ann, "blue")
    vote(dev, "blue")
    assert points(party) == [1, 1]
    for phone in cat, dev:
        undo_button(phone).tap()
        expect(phone.page.get_by_role("alertdialog")).to_contain_text("Reopen round 1?")
    assert points(party) == [1, 1]

    # Both have been asked, and both say yes. Only the first counts.
    cat.tap("Yes, undo it")
    eventually(lambda: points(party) == [0, 0])
    dev.tap("Yes, undo it")
    expect(dev.page.locator("#toast")).to_contain_text("nothing was undone")
    assert votes(phones) == ["blue", "yellow", None, "blue"]
    expect(ann.page.locator("#captions")).to_contain_text("Ann and Ben, 0; Cat and Dev, 0")

    vote(cat, "blue")
    assert points(party) == [2, 0]
    vote(ann, "blue")
    expect(undo_button(ben)).to_contain_text("Too late")


def test_a_client_that_sends_a_bare_undo_is_asked_by_the_host(party):
    seats = party.claim_all()
    for seat, colour in zip(seats, ("blue", "yellow", "blue", "blue"), strict=True):
        seat.choose(seat.ask("colour"), colour)
    dev = seats[3]
    assert refusal(dev.post("/controls", control="undo", undo="u0")) == (409, "stale_ask")
    dev.post("/controls", control="undo").raise_for_status()
    assert points(party) == [2, 0]
    dev.choose(dev.ask("undo"), "yes")
    assert (points(party), votes(seats)) == ([0, 0], ["blue", "yellow", "blue", None])
