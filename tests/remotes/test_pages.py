"""The phone page and the scoreboard, in Chromium at 320 px."""

import os
import re
import sys
from itertools import count
from pathlib import Path

import pytest
from playwright.sync_api import expect

from host.remotes.web.streams import BEAT_LEASE_SECONDS
from tests.marks import long
from tests.remotes.party import CODE, NAMES, eventually, next_move, play_out, usual_choice
from tests.remotes.phone import TV, Phone

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=alert(1)>"
EXAMPLE_GAMES = Path(sys.prefix, "example-games")


def play_with_mishaps(party, phones, others=(), also=lambda: None):
    moves = count()

    def mishap():
        match next(moves):
            case 3:
                phones[0].page.reload()
                phones[0].expect_seated()
            case 6:
                page = phones[-1].page
                page.context.set_offline(True)
                expect(page.get_by_role("alert")).to_contain_text("Offline")
                expect(page.locator("#asks button:enabled")).to_have_count(0)
                page.context.set_offline(False)
                phones[-1].expect_seated()
        also()

    view = play_out(party, [*phones, *others], mishap)
    assert next(moves) > 6
    return view


def test_two_some_on_four_phones(start, screens):
    party = start("two-some", "--set", "two_some.points_to_win=4")
    tv = screens.tv(party)
    phones = [screens.phone(party, name) for name in NAMES]
    expect(tv.locator("#stage .text")).to_have_text([c["text"] for c in party.view()["board"]])
    expect(tv.locator("#waiting bdi")).to_have_text(list(NAMES))
    expect(tv.get_by_role("img", name="QR code")).to_be_visible()

    play_with_mishaps(party, phones)

    for page in (tv, *(phone.page for phone in phones)):
        expect(page.get_by_role("heading", name="Ann & Ben win!")).to_be_visible()
        expect(page.locator("#scores .points")).to_have_text(["4", "0"])
    for page in (phone.page for phone in phones):
        expect(page.locator("#captions p").last).to_have_text(party.view()["captions"][-1])
    expect(tv.locator("#captions p")).to_have_text(party.view()["captions"][-1])


@pytest.mark.parametrize("pages", [1, long(3)])
def test_classic_mixed_company_on_phones(start, screens, pages):
    """The other seats play through the API."""
    party = start("mixed-company", "--way", "classic", players=NAMES[:3])
    tv = screens.tv(party)
    ann, *_ = phones = [screens.phone(party, name) for name in NAMES[:pages]]
    others = [party.claim(name) for name in NAMES[pages:3]]
    ann.page.get_by_text("Your hand (12)").tap()
    expect(ann.page.locator("#hand .text")).to_have_text([c["text"] for c in ann.view()["hand"]])
    kinds = set()

    def watch():
        kinds.update(ask["kind"] for ask in ann.view()["asks"] if not ask["optional"])

    view = play_with_mishaps(party, phones, others, watch)

    assert kinds >= {"submit", "ballot", "challenge-card", "verdict", "trophy-target"}
    points = sorted((score["points"] for score in view["scores"]), reverse=True)
    for page in (tv, *(phone.page for phone in phones)):
        expect(page.locator(".podium")).to_contain_text(view["winners"][0])
        expect(page.locator("#scores .points")).to_have_text(list(map(str, points)))


def test_a_conversation_counts_down_and_takes_an_action(start, screens):
    party = start("mixed-company", "--set", "mixed_company.round_seconds=600")
    ann = screens.phone(party, "Ann")
    seats = [ann, *(party.claim(name) for name in NAMES[1:])]
    while party.view()["step"] != "talk":
        for seat in seats:
            if (ask := next_move(seat.view())) and not ask["optional"]:
                seat.choose(ask, ask["choices"][0]["id"])
    expect(ann.page.locator("#cards .text")).to_have_text(party.view()["board"][0]["text"])
    clock = ann.page.get_by_role("timer")
    expect(clock).to_have_text(re.compile(r"9:\d\d"))
    expect(clock).not_to_have_text(clock.inner_text())

    ann.tap("Pause")
    expect(clock).to_have_class(re.compile("stopped"))
    expect(ann.page.locator("#asks button:enabled")).to_have_count(0)
    ann.tap("Resume")
    expect(clock).not_to_have_class(re.compile("stopped"))

    for taken_back in (True, False):
        action = next(ask for ask in ann.view()["asks"] if ask["kind"] == "action-card")
        ann.choose(action, action["choices"][0]["id"])
        if taken_back:
            ann.tap("Take back my Action")
            expect(ann.page.get_by_role("button", name="Take back my Action")).to_be_hidden()
    for kind in ("action-now", "action-target"):
        ask = next_move(ann.view())
        assert ask["kind"] == kind
        ann.choose(ask, ask["choices"][0]["id"])
    played = ann.page.locator(".card:visible", has_text=action["choices"][0]["label"])
    expect(played).to_have_count(1)
    expect(played).to_be_in_viewport()


def test_a_party_starts_from_phones_alone(start, screens):
    party = start(None)
    first = screens.open(party, "/")
    first.get_by_label("Your name").fill("Ann")
    for code, outcome in (("9999", "That isn't the room code"), (CODE, "Which game?")):
        first.get_by_label("Room code").fill(code)
        first.get_by_role("button", name="Let me in").tap()
        expect(first.get_by_text(outcome).first).to_be_visible()
    ben = screens.phone(party, "Ben")
    while (view := ben.view())["game"] == "lobby":
        ask = next_move(view)
        ben.choose(ask, ask["choices"][0]["id"])
    expect(first.get_by_role("button", name=re.compile("^blue", re.I))).to_be_visible()


def test_a_locked_phone_comes_back_to_its_seat_with_no_typing(start, screens):
    """adrianocola/spyfall#162"""
    party = start("two-some", "--input", "keys")
    ann = screens.phone(party, "Ann")
    party.host.type("same")  # Cat and Dev. The round now needs only Ann's team.
    party.host.next("heard")
    ann.lock()
    eventually(lambda: party.events("listen")[-1]["ask"]["who"] == ["Ann", "Ben"])
    for _ in range(3):
        party.host.type("same")
        party.host.next("heard")
    ann.lock(False)
    expect(ann.page.locator("#me")).to_contain_text("Round 3")
    ann.expect_seated()


def test_a_phone_that_drops_the_hotspot_falls_back_to_voice(start, screens):
    """publiclab/pi-builder#41: its stream is never closed, but its heartbeats stop."""
    party = start("two-some", "--input", "keys")
    ann = screens.phone(party, "Ann")
    for name in NAMES[1:]:
        party.claim(name).post("/press", button=1)

    def called():
        ann.page.wait_for_timeout(100)
        return party.events("listen")[-1]["ask"]["who"] == ["Ann"]

    ann.page.wait_for_timeout((BEAT_LEASE_SECONDS + 1) * 1000)
    assert not called()
    ann.page.route("**/heartbeat", lambda route: route.abort())
    eventually(called)
    expect(ann.page.locator("#offline")).to_be_hidden()


def test_pages_find_their_way_back_after_a_restart_and_into_a_new_party(party, screens):
    tv, ann = screens.tv(party), screens.phone(party, "Ann")
    ann.choose(next_move(ann.view()), "yellow")
    token = ann.token
    party.kill()
    for page in (tv, ann.page):
        expect(page.locator("#offline")).to_be_visible()
    party.launch("--resume")
    ann.expect_seated()
    expect(tv.locator("#offline")).to_be_hidden()
    expect(ann.page.get_by_role("button", pressed=True)).to_have_attribute("data-choice", "yellow")
    assert ann.token == token

    forgotten_tab = ann.page
    ann.lock()
    ann.page = forgotten_tab.context.new_page()
    ann.page.goto(party.url)
    party.kill()
    party.launch("mixed-company", "--players", "Eve,Ann,Gus")
    expect(ann.page.locator("#me")).to_contain_text("Mixed Company")
    ann.page = forgotten_tab
    ann.lock(False)
    expect(ann.page.locator("#me")).to_contain_text("Mixed Company")
    assert ann.view()["you"] == "Ann"


def test_a_phone_that_left_or_was_shown_out_stays_out(party, screens):
    ann, *others = [screens.phone(party, name) for name in NAMES]
    others[2].tap("More")
    for button in ("Leave the game", "No, go back", "Leave the game"):
        others[2].tap(button)
    assert len(party.view()["seats"]) == 4
    others[2].tap("Yes, leave")
    ann.open_menu("Who’s here")
    for button in ("Free Ben", "Yes, free", "Remove Cat", "Yes, remove"):
        ann.tap(button)
    for phone in others:
        expect(phone.page.get_by_text("no longer has a seat")).to_be_visible()
        phone.page.reload()
        expect(phone.page.get_by_label("Your name")).to_have_value(phone.name)
    seats = [(seat["name"], seat["claimed"]) for seat in party.view()["seats"]]
    assert seats == [("Ann", True), ("Ben", False)]


def test_a_guest_adds_a_card_that_stays_text_and_the_first_seat_removes_it(party, screens):
    tv, ann, guest = screens.tv(party), screens.phone(party, "Ann"), screens.phone(party, MARKUP)
    guest.open_menu("Add a card of your own")
    guest.page.get_by_label("What it says").fill(f"typing {MARKUP}")
    guest.page.get_by_label("All ages").check()
    guest.tap("Shuffle it in")
    expect(guest.page.get_by_text("Added. It’s among this game’s cards.")).to_be_visible()
    guest.tap(f"Keep the card: typing {MARKUP}")

    ann.tap("More")
    ann.tap("Skip this card")
    for page in (tv, ann.page):
        expect(page.locator(".card").get_by_text(f"typing {MARKUP}")).to_be_visible()
        expect(page.locator("img[src=x]")).to_have_count(0)

    ann.open_menu("Add a card of your own")
    expect(ann.page.get_by_text(f"Quirk · green · for keeps · {MARKUP}")).to_be_visible()
    expect(ann.page.locator("#guest-cards")).to_contain_text("It has been read out")
    for button in (f"Remove the card: typing {MARKUP}", "No, go back"):
        ann.tap(button)
    assert party.view()["board"][0]["text"] == f"typing {MARKUP}"
    for button in (f"Remove the card: typing {MARKUP}", "Yes, remove"):
        ann.tap(button)
    expect(guest.page.locator("#guest-cards li")).to_have_count(0)
    expect(tv.locator("#stage")).not_to_contain_text(MARKUP)


def test_a_vote_works_by_keyboard_and_differs_by_name_and_shape(party, screens):
    page = screens.phone(party, "Ann").page
    expect(page.locator("#asks").get_by_role("heading")).to_be_focused()
    colours = zip(party.view()["board"], ("circle", "triangle"), strict=True)
    for item, shape in colours:
        button = page.get_by_role("button", name=f"{item['label']} {item['text']}")
        expect(button.locator(f".{shape}")).to_be_visible()
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Yellow", pressed=True)).to_be_focused()


def test_a_join_page_sees_a_freed_seat_and_tells_a_second_ann_what_to_do(party, screens):
    ann, *_ = party.claim_all()
    page = screens.open(party, f"/?code={CODE}")
    page.get_by_label("Your name").fill("ann")
    page.get_by_role("button", name="Let me in").tap()
    expect(page.get_by_role("alert")).to_contain_text("add an initial")
    ann.post("/seats/free", name="Cat").raise_for_status()
    page.get_by_role("button", name="Cat").tap()

    cat = Phone(party, page, "Cat")
    cat.open_menu("Who’s here")
    cat.tap("Rename Cat")
    page.get_by_label("How it’s written").fill("Kat")
    cat.tap("Save the name")
    cat.name = "Kat"
    cat.expect_seated()
    cat.choose(next_move(cat.view()), "blue")
    assert party.view()["waiting_for"] == ["Ann", "Ben", "Dev"]


def test_with_no_speaker_the_page_paces_the_reveal_and_the_api_does_not_wait(party, screens):
    tv = screens.open(party, f"/board?code={CODE}", TV, frozen=True)
    quirks = [item["text"] for item in party.view()["board"]]
    expect(tv.locator("#stage .text")).to_have_text(quirks)
    for seat in party.claim_all():
        seat.choose(ask := seat.ask(), usual_choice(seat.name, ask))
    assert party.view()["round"] == 2

    # The team with the bonus is told of last.
    for team, claims in ((["Cat", "Dev"], quirks[:1] * 2), (["Ann", "Ben"], quirks)):
        expect(tv.locator("#stage .label")).to_have_text(team)
        expect(tv.locator("#stage .text")).to_have_text(claims)
        expect(tv.locator("#scores .points")).to_have_text(["0", "0"])
        assert tv.evaluate("document.getAnimations().length") == 0, "motion is to be reduced"
        tv.clock.run_for(1500)
    expect(tv.locator("#scores .points")).to_have_text(["2", "0"])
    expect(tv.locator("h1:visible")).to_contain_text("Round 1")
    tv.clock.run_for(1500)
    expect(tv.locator("#stage .text")).to_have_text([c["text"] for c in party.view()["board"]])


def test_the_first_seat_uploads_previews_and_removes_a_deck(party, screens):
    ann = screens.phone(party, "Ann")
    page = ann.page
    for button in ("More", "Sound and decks"):
        ann.tap(button)
    expect(page.locator("#findings")).to_contain_text("MB free")
    for name, text, outcome in (
        ("empty.txt", "", "empty.txt holds no cards"),
        ("ours.txt", f"finding $5 in {MARKUP}\nwhistling\n", "Said as: finding five dollars"),
    ):
        file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        page.get_by_label("Upload a deck").set_input_files(file)
        expect(page.locator("#deck-report")).to_contain_text(outcome)
    expect(page.locator("img[src=x]")).to_have_count(0)
    only_ours = page.locator("#panel").get_by_role("button", name="Only our cards")
    only_ours.click()
    expect(only_ours).to_have_attribute("aria-pressed", "true")
    for button in ("Remove ours.txt", "Yes, remove"):
        ann.tap(button)
    expect(page.locator("#decks li")).to_have_count(0)


def test_the_example_game_gets_the_lobby_the_rules_its_cards_and_the_show(start, screens):
    if not EXAMPLE_GAMES.is_dir():
        pytest.skip("scripts/test installs the example game")
    env = os.environ | {"PYTHONPATH": str(EXAMPLE_GAMES)}
    party = start(None, "--set", "most_likely.rounds=2", env=env)
    tv, ann = screens.tv(party), screens.phone(party, "Ann")
    page = ann.page
    for name in ("Ben", "Cat"):
        party.claim(name)
    expect(page.locator("#waiting bdi")).to_have_text(["Ann", "Ben", "Cat"])
    page.get_by_role("button", name="Most Likely is quick").tap()
    expect(page.locator("[data-kind=count]")).to_be_visible()
    while (view := ann.view())["game"] == "lobby":
        ann.choose(ask := next_move(view), ask["choices"][0]["id"])

    ann.tap("How to play")
    expect(page.get_by_role("dialog")).to_contain_text("who got the most fingers")
    ann.tap("Close")
    ann.open_menu("Add a card of your own")
    expect(page.get_by_label("Kind of card")).to_have_value("likely")
    ann.tap("Close")
    for _ in range(2):
        card = party.view()["board"][0]["text"]
        expect(tv.locator("#stage .text")).to_have_text(card)
        ann.choose(next_move(ann.view()), "Ben")
        for screen in (page, tv):
            expect(screen.locator("#stage .result")).to_contain_text(re.compile(r"Ben\+1"))
    for screen in (page, tv):
        expect(screen.get_by_role("heading", name="Ben wins!")).to_be_visible()
