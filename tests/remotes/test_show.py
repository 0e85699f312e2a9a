"""With real sound, no screen shows a result before the host says it."""

import time

import pytest
from playwright.sync_api import expect

from rig.room import Room
from tests.remotes.party import NAMES, usual_choice

pytestmark = pytest.mark.slow

# When each thing first appeared, by the wall clock.
WATCH = """marks => {
  window.appeared = {};
  new MutationObserver(() => {
    for (const [name, [selector, text]] of Object.entries(marks)) {
      const shown = [...document.querySelectorAll(selector)].map((each) => each.textContent);
      if (shown.some((each) => each.includes(text))) appeared[name] ??= Date.now() / 1000;
    }
  }).observe(document.body, { subtree: true, childList: true });
}"""
MARKS = {
    "first team": (".earned, .told", "Ann & Ben"),
    "second team": (".earned, .told", "Cat & Dev"),
    "scores": (".points", "2"),
    "next cards": ("h1", "Round 2"),
}


@pytest.mark.realtime(seconds=20)
def test_screens_keep_pace_with_the_voice_and_the_panel_reaches_it(start, screens):
    with Room() as room:
        party = start("two-some", "--output", "speaker", "--set", "party.brief=true", env=room.env)
        ann = screens.phone(party, "Ann")
        pages = screens.tv(party), ann.page
        expect(pages[0].locator("#stage .card")).to_have_count(2)
        seats = [ann, *(party.claim(name) for name in NAMES[1:])]
        for seat in seats[:-1]:
            seat.choose(ask := seat.view()["asks"][0], usual_choice(seat.name, ask))
        seats[-1].post("/controls", control="next")  # Cuts the reading short.
        for page in pages:
            page.evaluate(WATCH, MARKS)
        time.sleep(1)
        speaker, before = room.record_speaker(), len(party.events("say"))
        seats[-1].choose(seats[-1].ask(), "blue")
        for page in pages:
            expect(page.locator("h1:visible")).to_contain_text("Round 2")
        speaker.stop()
        appeared = [page.evaluate("appeared") for page in pages]
        said = party.events("say")[before:]

        ann.tap("More")
        ann.tap("Sound and decks")
        with ann.page.expect_response("**/panel/sound") as reply:
            ann.page.get_by_label("Volume").fill("3")
        assert reply.value.json()["volume"] == 3
        expect(ann.page.locator("#findings")).to_contain_text("Speaker")
        party.kill()

    first, second = (next(e["t"] for e in said if name in e["text"]) for name in ("Ann", "Cat"))
    wall = time.time() - time.monotonic()
    sounds = [(wall + began, wall + ended) for began, ended in speaker.sounds()]

    def sound_before(moment):
        return sum(max(0, min(ended, moment) - began) for began, ended in sounds)

    for times in appeared:
        assert sorted(times, key=times.get) == list(MARKS)
        assert times["second team"] - times["first team"] > (second - first) / 2 > 0.4
        # By then the room had heard the first team's line, and before the scores the second's too.
        assert sound_before(times["second team"]) > 0.8
        assert sound_before(times["scores"]) - sound_before(times["second team"]) > 0.8
        assert times["first team"] > sounds[0][0] - 0.5
