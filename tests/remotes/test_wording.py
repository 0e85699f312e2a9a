"""Every word on the pages comes from a data file."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from host.core.wording import read_lines
from host.remotes import web
from host.remotes.web.replies import WORDING
from rig.marked import mark, marked_copy, unmarked
from tests.fake_pi import FakePi
from tests.remotes.party import CODE, NAMES, Seat, eventually, next_move, usual_choice
from tests.remotes.phone import TV, Phone

LINES = read_lines(WORDING / "lines.toml")
PLAYERS = NAMES[:3]
DECK = b"text,type,rating\nZzz?,question,green\nZzz?,question,green\nZz?,question,pink\n"
# What the guests, the owner and the routers supply, with the initials that stand in for faces.
THEIR_OWN = {*PLAYERS, "A", "B", "C", "Zzz", "csv", "Home", "PartyHost"}
# The system's names for countries and folders are not the pages'.
NOTE_EVERY_TEXT = """
window.texts = new Set();
new MutationObserver(() => {
  for (const element of document.querySelectorAll("*")) {
    if (element.matches("#country > :not(:first-child)")) continue;
    for (const node of element.childNodes) texts.add(node instanceof Text ? node.data : "");
    for (const name of ["aria-label", "title", "placeholder", "alt"]) {
      texts.add(element.getAttribute(name) ?? "");
    }
  }
}).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
"""


def test_every_line_that_a_script_names_exists():
    """The browser's tests can't reach every rare message."""
    scripts = "".join(file.read_text() for file in Path(web.__file__).parent.glob("pages/*.js"))
    named = set(re.findall(r'\b(?:t|pieces)\("([\w-]+)"', scripts))
    asked = re.findall(r'\b(?:confirmed|grave)\("([\w-]+)"', scripts)
    named |= {f"{key}_{part}" for key in asked for part in ("sure", "yes")}
    assert len(named) > 50 and named <= LINES.keys()


def press(page, selector):
    """A click with no place on the screen, which a button takes at once."""
    page.locator(selector).first.dispatch_event("click")


def sit_down(screens, party):
    """Ann gets the code wrong at first. Returns her phone, and the TV."""
    page = screens.open(party, "/", script=NOTE_EVERY_TEXT)
    page.locator("#name").fill("Ann")
    for code in ("9999", CODE):
        page.locator("#code").fill(code)
        press(page, "#join > button")
        expect(page.locator("#door-note")).not_to_be_empty()
    tv = screens.open(party, f"/board?code={CODE}", TV, script=NOTE_EVERY_TEXT)
    return Phone(party, page, "Ann"), tv


def wait_until_shown(phone, ask):
    shown = phone.page.locator(f'[data-ask="{ask["id"]}"]')
    eventually(lambda: phone.hurry() or shown.count())


def play_to_the_end(party, phone, tv):
    """Each of Ann's asks is on her phone before it is answered. Returns their kinds."""
    ann = Seat(party.http, "Ann", phone.token)
    seats, kinds = [ann, *map(party.claim, PLAYERS[1:])], set()
    while party.view()["winners"] is None:
        for seat in seats:
            if ask := next_move(seat.view()):
                if seat is ann:
                    wait_until_shown(phone, ask)
                    kinds.add(ask["kind"])
                seat.choose(ask, usual_choice(seat.name, ask))
    for page in (phone.page, tv):
        expect(page.locator(".podium")).to_be_attached()
    return kinds


def open_every_sheet(page):
    press(page, "#more")
    for button in ("#leave", "#controls > :nth-child(4)", "#turn-off", "#start-hotspot"):
        press(page, button)
        press(page, "#confirm .paper")
    press(page, "#invite summary")
    expect(page.locator("#invitation img")).to_be_attached()

    page.locator("#new-card textarea").evaluate("field => field.value = 'Zzz'")
    press(page, "#new-card [value=green]")
    press(page, "#new-card button")
    expect(page.locator("#guest-cards li")).to_be_attached()

    press(page, "#open-panel")
    expect(page.locator("#findings li")).to_have_count(4)
    deck = {"name": "Zzz.csv", "mimeType": "text/csv", "buffer": DECK}
    page.locator("#deck-file").set_input_files(deck)
    expect(page.locator("#decks li")).to_be_attached()
    press(page, "#open-machine")
    expect(page.locator("#networks button")).to_be_attached()
    expect(page.locator("#hotspot-password")).to_be_attached()


@pytest.mark.slow
def test_with_marked_text_no_english_is_left_on_a_phone_or_the_tv(start, screens, tmp_path):
    pi = FakePi(tmp_path / "pi")
    marked = marked_copy(tmp_path)
    wake = "--set", f'speech.wake_phrases=["{mark("hey host")}"]'
    texts = set()
    with pi.listen() as helper:
        party = start(None, *wake, "--set", "two_some.points_to_win=3", env=pi.env | marked)
        phone, tv = sit_down(screens, party)
        assert "colour" in play_to_the_end(party, phone, tv)
        open_every_sheet(phone.page)
        helper.shutdown()
    texts.update(*(page.evaluate("[...texts]") for page in (phone.page, tv)))

    party = start("mixed-company", *wake, "--way", "classic", players=PLAYERS, env=marked)
    phone, tv = sit_down(screens, party)
    assert play_to_the_end(party, phone, tv) >= {"ballot", "challenge-card", "verdict"}
    texts.update(*(page.evaluate("[...texts]") for page in (phone.page, tv)))

    assert any(mark("is a duplicate of row 2") in text for text in texts)
    assert {mark("Scores"), mark("Yes, leave"), f"✓ {mark('Yes')}"} <= texts
    texts = {text.replace(str(tmp_path / "host0/data"), "") for text in texts}
    assert [text for text in texts if set(unmarked(text)) - THEIR_OWN] == []
