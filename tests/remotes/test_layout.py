"""Type sizes and overflow in every step, on a TV, a tablet and a small phone."""

import msgspec
import pytest
from playwright.sync_api import expect

from host.core.cards import MAX_CARD_LENGTH, Card
from host.core.controls import Control
from host.core.requests import Command
from host.testing import NAMES, all_cards
from tests.marks import long
from tests.remotes.party import CODE
from tests.remotes.phone import SMALL_PHONE, TABLET, TV
from tests.remotes.replay import BROKEN_WORDS, Replay
from tests.remotes.tour import LONG_NAMES, moments, seated, sights

pytestmark = pytest.mark.slow

PAGE_MS = 6000
SHORT_GAME = {"settings": ["two_some.points_to_win=4"]}


def longest_cards():
    """Our own cards, each padded out with more words to the most that a guest may write."""
    return tuple(
        Card(card.type, " ".join([card.text] * 40)[:MAX_CARD_LENGTH], card.rating)
        for card in all_cards()
    )


def from_the_lobby(names):
    table = seated(None, (), **SHORT_GAME).join(*names)
    table.names = names
    return table


TABLES = {
    "two": lambda: seated("two-some", LONG_NAMES[:2]),
    "six": lambda: seated("mixed-company", NAMES[:6], way="classic"),
    "six-aloud": lambda: seated("mixed-company", LONG_NAMES[:6], way="voice", phones=0),
    "six-in-pairs": lambda: seated("two-some", NAMES[:6], phones=1, **SHORT_GAME),
    "twelve": lambda: from_the_lobby(LONG_NAMES),
    "twelve-classic": lambda: seated("mixed-company", LONG_NAMES, way="classic"),
    "longest-quirks": lambda: seated(
        "two-some", LONG_NAMES[:4], cards=longest_cards(), **SHORT_GAME
    ),
    "longest-cards": lambda: seated(
        "mixed-company", NAMES[:3], way="classic", cards=longest_cards()
    ),
}
HARDEST = ("six-aloud", "twelve", "longest-cards")


def first_sight(table, viewer=None):
    return msgspec.to_builtins(table.view(viewer))


def pages(screen):
    """The text on show, for each page of the focus and of the scores."""
    screen.page.wait_for_selector("#invitation img")  # It arrives late, and takes the scores' room.
    marks = screen.page.evaluate(
        "[...document.querySelectorAll('#stage, #scores')].map(panel => panel.dataset.page ?? '1')"
    )
    for number in range(max(int(mark.split()[-1]) for mark in marks)):
        if number:
            screen.page.clock.fast_forward(PAGE_MS)
        yield screen.texts()


def in_focus(view):
    if view["telling"] and view["telling"]["live"] and view["telling"]["reveals"]:
        return [view["telling"]["reveals"][-1]["text"]]
    leading = {"card": 1, "pair": 2, "list": None}.get(view["layout"], 0)
    return [item["text"] for item in view["board"][:leading]]


@pytest.mark.parametrize("table", [name if name in HARDEST else long(name) for name in TABLES])
def test_the_scoreboard_can_be_read_from_the_sofa(table, shared_party, screens):
    sizes = {Replay(screens, shared_party, "/board", TV): 28}
    if table in ("two", "six", "twelve"):
        sizes[Replay(screens, shared_party, "/board", TABLET)] = 18
    for name, view in sights(TABLES[table](), every_round=table not in HARDEST):
        for screen, least in sizes.items():
            screen.show(view)
            texts = []
            for shown in pages(screen):
                focus = max(text["size"] for text in shown if text.get("panel") == "stage")
                assert focus >= 2 * least, name
                texts += shown
            assert min(text["size"] for text in texts) >= least, name
            assert [text for text in texts if text["wide"] or text["tall"]] == [], name
            large = {text["text"] for text in texts if text["size"] >= 2 * least}
            lingering = screen.page.locator("#stage .result").count()
            assert lingering or large >= set(in_focus(view)), name
            scored = " ".join(text["text"] for text in texts if text.get("panel") == "scores")
            for score in view["scores"] if view["layout"] != "lobby" else ():
                assert all(who in scored for who in score["who"]), name


@pytest.mark.parametrize("table", [long("six"), "twelve"])
def test_a_small_phone_has_what_matters_in_view(table, shared_party, screens):
    phone, table = Replay(screens, shared_party, "/", SMALL_PHONE), TABLES[table]()
    page, moment = phone.page, None
    for name, view in sights(table, table.names[0], every_round=False):
        if view["moment"] != moment:
            page.evaluate("scrollTo(0, 9999)")
        moment = view["moment"]
        phone.show(view)
        assert [text for text in phone.texts() if text["wide"]] == [], name
        assert page.evaluate("scrollY") == 0, name
        assert page.get_by_role("button", name="How to play").is_visible(), name
        assert page.evaluate(BROKEN_WORDS) == [], name
        if (buttons := page.locator(".main-ask button")).count():
            box, dock = buttons.first.bounding_box(), page.locator("footer").bounding_box()
            assert dock["y"] - box["y"] >= 36, name
        for told in page.locator("#stage .outcome").all_text_contents():
            assert told not in page.locator("#reminders").text_content(), name
        assert view["rules"], name
        if view["note"]:
            assert page.locator("#note").inner_text() == view["note"], name


def test_no_button_on_a_small_phone_breaks_a_word(shared_party, screens):
    phone = Replay(screens, shared_party, "/", SMALL_PHONE)
    *_, (_, view) = sights(seated("two-some", 4, **SHORT_GAME), "Ann")
    choices = view["asks"][0]["choices"]
    view["asks"][0]["choices"] = [*choices, choices[0] | {"id": "other", "label": "Most Likely"}]
    phone.show(view)
    for sheet in ("rules", "menu", "rename", "panel"):
        phone.page.evaluate("id => document.getElementById(id).showModal()", sheet)
    assert phone.page.evaluate(BROKEN_WORDS) == []


def test_what_ends_the_game_is_the_last_button(shared_party, screens):
    phone, table = Replay(screens, shared_party, "/", SMALL_PHONE), seated("two-some", 4)
    table.send(Command("Dev", Control.LEAVE))
    phone.show(first_sight(table, "Ann"))
    assert phone.page.locator(".main-ask button").last.inner_text() == "End the game"


@pytest.mark.parametrize("has_marks", [True, False], ids=["today's", "a released plug-in's"])
def test_a_ballot_has_short_buttons_and_ticks_each_vote(has_marks, shared_party, screens):
    phone = Replay(screens, shared_party, "/", SMALL_PHONE)
    table = seated("mixed-company", 3, way="classic")
    next(_ for _ in moments(table) if table.view("Ann").marks)
    view = first_sight(table, "Ann")
    if not has_marks:
        view["marks"] = []
        for choice in view["asks"][0]["choices"]:
            choice["short"] = ""
    phone.show(view)
    first = phone.page.locator(".candidate").first
    assert first.get_by_role("button").all_text_contents() == ["Yes", "No", "Veto"]
    assert first.locator(".picked").text_content() == "✓ Yes"
    assert phone.page.locator(".candidate .picked").count() == 1


def test_the_tv_lists_all_that_the_lobby_offers_at_once(shared_party, screens):
    tv, table = Replay(screens, shared_party, "/board", TV), from_the_lobby(NAMES[:4])
    for choice in ("mixed-company", "4", "classic"):
        tv.show(view := first_sight(table))
        assert {item["text"] for item in view["board"]} <= {text["text"] for text in tv.texts()}
        table.pick("Ann", choice)


def with_scores(names):
    view = first_sight(seated("mixed-company", names, way="quick"))
    points = [9, 7, 7, *range(6, -3, -1)]
    return view | {
        "scores": [{"who": [n], "points": p} for n, p in zip(names, points, strict=True)]
    }


def test_the_tv_ranks_twelve_short_names_on_one_page(shared_party, screens):
    tv = Replay(screens, shared_party, "/board", TV)
    tv.show(with_scores(NAMES))
    tv.page.wait_for_selector("#invitation img")
    expect(tv.page.locator("#scores .rank:visible")).to_have_text(
        ["1", "2", "2", *map(str, range(4, 13))]
    )


def test_quick_rounds_keep_no_score_or_reminder_from_its_turn(shared_party, screens):
    tv, view = Replay(screens, shared_party, "/board", TV), with_scores(LONG_NAMES)
    reminders = [{"id": name, "text": f"{name} must sing every sentence"} for name in NAMES]
    seen = set()
    for number in range(12):
        tv.show(view | {"layout": "card", "board": [{"id": "a", "text": str(number)}, *reminders]})
        seen |= {text["text"] for text in tv.texts()}
        tv.page.clock.fast_forward(PAGE_MS / 2)
    assert seen >= {*LONG_NAMES, *(reminder["text"] for reminder in reminders)}
    for panel in ("#scores", "#strip"):
        mark = tv.page.locator(panel).evaluate("e => getComputedStyle(e, '::after').content")
        assert " / " in mark


def test_a_running_clock_stays_on_the_tv_while_a_point_is_told(shared_party, screens):
    tv, view = Replay(screens, shared_party, "/board", TV), with_scores(NAMES)
    told = {"speaker": True, "telling": {"number": 1, "reveals": [], "live": True}}
    for running in (True, False):
        tv.show(view | told | {"seconds_left": 30, "clock_running": running})
        assert tv.page.locator("#clock").is_visible() == running


def test_the_tv_shows_that_it_waits_for_more_than_fit(shared_party, screens):
    tv = Replay(screens, shared_party, "/board", TV)
    tv.show(first_sight(seated("two-some", LONG_NAMES)))
    mark = tv.page.locator("#waiting").evaluate("e => getComputedStyle(e, '::after').content")
    assert mark.startswith('"1 / ')


@pytest.mark.parametrize(("red", "faces"), [(0, ["A", "B"]), (255, ["🐯", "🐧"])])
def test_a_screen_with_no_emoji_font_shows_initials(red, faces, shared_party, screens):
    script = f"CanvasRenderingContext2D.prototype.getImageData = () => ({{data: [{red}, 0, 0, 9]}})"
    tv = screens.open(shared_party, f"/board?code={CODE}", TV, script=script)
    expect(tv.locator("#scores li:first-child .avatar")).to_have_text(faces)
