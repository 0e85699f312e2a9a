"""A tipsy finger: double taps, second thoughts and slow links never do a second thing."""

import pytest
from playwright.sync_api import expect

from host.core.requests import Pick
from host.testing import NAMES
from tests.marks import long
from tests.remotes.party import eventually
from tests.remotes.rehearsal import Rehearsal
from tests.remotes.tour import moments, seated

pytestmark = pytest.mark.slow

GAP_MS = {"fast": 250, "slow": 550}
SETTLED_MS = 1400
SHORT_GAME = {"settings": ["two_some.points_to_win=3"]}

# On a slow link, the test lets a request go when it chooses to.
LINK = """() => {
  const send = fetch, held = [];
  Object.assign(window, { slow: false, sent: 0, pending: 0 });
  window.release = () => { slow = false; held.splice(0).forEach((go) => go()); };
  window.fetch = async (url, options) => {
    if (options.method !== "POST") return send(url, options);
    sent += 1;
    pending += 1;
    if (slow) await new Promise((go) => held.push(go));
    const reply = await send(url, options), body = await reply.json();
    return { ok: reply.ok, status: reply.status, json: async () => (pending -= 1, body) };
  };
  // Of a run of like buttons, such as the numbers 3 to 20, the first and the last stand for all.
  window.buttons = (within) => {
    const all = [...document.querySelector(within).querySelectorAll("button:enabled, summary")]
      .filter((button) => button.checkVisibility());
    return all.filter((button) => {
      const ask = button.dataset.choice && button.closest("[data-ask]");
      const run = ask ? all.filter((each) => each.dataset.choice && ask.contains(each)) : [];
      return run.length < 4 || button === run[0] || button === run.at(-1);
    });
  };
  window.opened = () => [...document.querySelectorAll("[open]")]
    .map((each) => each.id || each.firstElementChild.textContent);
}"""
UNFOLD = """within => {
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  document.querySelector(`dialog${within}`)?.showModal();
  document.querySelectorAll(`${within} details`).forEach((fold) => (fold.open = true));
  return buttons(within).length;
}"""
AIM = """([within, index, isSlow]) => {
  const button = buttons(within)[index];
  button.scrollIntoView({ block: "center" });
  document.dispatchEvent(new Event("scroll"));
  Object.assign(window, { slow: isSlow, sent: 0 });
  const { x, y, width, height } = button.getBoundingClientRect();
  const spot = [x + width / 2, y + height / 2];
  const hit = button.contains(document.elementFromPoint(...spot));
  return { label: button.textContent, spot, hit };
}"""


def phone(show, screens, name="Ann"):
    page = show.phone(screens, name)
    page.evaluate(LINK)
    page.clock.fast_forward(SETTLED_MS)
    return page


def let_through(show, page):
    page.wait_for_function("() => (release(), !pending)", polling=10)
    show.catch_up(page)


def double_tap_everything(show, page, within):
    """Returns the labels of the buttons."""
    go_back, labels = show.bookmark(), []
    for index in range(page.evaluate(UNFOLD, within)):
        for link in GAP_MS:
            page.clock.fast_forward(SETTLED_MS)
            target = page.evaluate(AIM, [within, index, link == "slow"])
            assert target["hit"], target
            page.touchscreen.tap(*target["spot"])
            if link == "fast":
                let_through(show, page)
            page.clock.fast_forward(GAP_MS[link])
            first = page.evaluate("[sent, opened()]")
            page.touchscreen.tap(*target["spot"])
            assert page.evaluate("[sent, opened()]") == first, (link, target)
            if first[0]:
                let_through(show, page)
                assert len(show.requests) == 1, (link, target)
                go_back()
                show.catch_up(page)
            page.evaluate(UNFOLD, within)
            if not first[0]:
                break  # It sends nothing, so the link makes no difference.
        labels.append(target["label"])
    return labels


def from_the_lobby():
    table = seated(None, (), **SHORT_GAME).join(*NAMES[:4])
    table.names = NAMES[:4]
    return table


@pytest.mark.parametrize(
    ("make_table", "kinds"),
    [
        (from_the_lobby, {"game", "count", "roster", "rating", "colour", "again"}),
        long(
            lambda: seated("mixed-company", 3, way="classic"),
            {"submit", "ballot", "challenge-card", "action-card", "verdict", "trophy-target"},
        ),
        long(lambda: seated("mixed-company", 3, way="voice"), {"question", "talk", "failed"}),
    ],
    ids=["lobby and two some", "classic", "voice"],
)
def test_a_double_tap_does_one_thing_in_every_step(make_table, kinds, screens):
    with Rehearsal(make_table) as show:
        page, table, seen = phone(show, screens), show.table, set()
        tour = moments(table)

        def next_step():
            for _ in tour:
                view = table.view("Ann")
                look = view.step, tuple((ask.kind, ask.optional) for ask in view.asks)
                if table.parts.narration.idle and look not in seen:
                    seen.add(look)
                    table.speaker.hold = False  # The next screen then comes at once.
                    return view
            return None

        while view := show.do(next_step):
            show.catch_up(page)
            is_first_lobby = view.game == "lobby" and len(seen) == 1
            within = "#asks" if view.game == "lobby" and not is_first_lobby else "#table main"
            assert double_tap_everything(show, page, within) or not view.asks
        assert {kind for _, asks in seen for kind, _ in asks} >= kinds


def test_a_double_tap_does_one_thing_in_the_dock_and_the_sheets(screens):
    with Rehearsal(lambda: seated("mixed-company", 4, way="voice").play_until("talk")) as show:
        show.do(lambda: show.table.pick("Ann", "action", kind="talk"))
        page = phone(show, screens)
        labels = [
            label
            for within in (".dock", "#rules", "#menu")
            for label in double_tap_everything(show, page, within)
        ]
        assert {"Pause", "Next", "Skip this card", "Remove", "Leave the game"} <= {*labels}
        assert "Undo: play an Action" in labels


def test_the_last_voters_second_thought_is_no_vote_in_the_next_round(screens):
    with Rehearsal(lambda: seated("two-some", 4)) as show:
        page, table = phone(show, screens), show.table
        show.do(lambda: [table.pick(name, "blue") for name in NAMES[1:4]])
        show.catch_up(page)
        blue, yellow = (
            page.locator(f"#asks [data-choice={c}]").bounding_box() for c in ("blue", "yellow")
        )
        page.touchscreen.tap(blue["x"] + 50, blue["y"] + 50)
        let_through(show, page)
        expect(page.locator("#me")).to_contain_text("Round 2")
        for wait, votes in ((1000, 1), (400, 2)):
            page.clock.fast_forward(wait)
            page.touchscreen.tap(yellow["x"] + 50, yellow["y"] + 50)
            let_through(show, page)
            assert len(show.requests) == votes


def test_on_a_slow_link_the_last_colour_tapped_stands(screens):
    with Rehearsal(lambda: seated("two-some", 4)) as show:
        page = phone(show, screens)
        page.evaluate("slow = true")
        for colour in ("blue", "yellow"):
            page.locator(f"#asks [data-choice={colour}]").tap()
        expect(page.get_by_role("button", pressed=True)).to_contain_text("Yellow")
        page.evaluate("release()")
        eventually(lambda: show.do(lambda: show.table.ask("Ann").chosen) == "yellow")
        assert [pick.choice for pick in show.requests] == ["blue", "yellow"]
        expect(page.locator("#toast")).to_be_empty()


def test_ending_a_conversation_asks_first(screens):
    with Rehearsal(lambda: seated("mixed-company", 4, way="voice").play_until("talk")) as show:
        page = phone(show, screens)
        for label in ("Move on", "No, go back", "Move on", "Yes, move on"):
            assert show.requests == []
            page.get_by_role("button", name=label, exact=True).tap()
            page.clock.fast_forward(SETTLED_MS)
        eventually(lambda: show.requests)
        assert [(type(r), r.choice) for r in show.requests] == [(Pick, "move-on")]
