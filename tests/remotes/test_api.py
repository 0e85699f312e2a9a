"""The button API, against a real host."""

import asyncio
import itertools
import socket
from concurrent.futures import ThreadPoolExecutor
from typing import get_args
from unittest import mock

import pytest

from host.core.controls import Control
from host.core.errors import Refusal
from host.remotes.web import streams
from host.remotes.web.door import Caller
from host.remotes.web.replies import STATUS_OF
from tests.remotes.party import CODE, NAMES, eventually, play_out, refusal

VIEW_KEYS = {
    *("game", "step", "round", "paused", "seconds_left", "board", "hand", "asks"),
    *("waiting_for", "scores", "winners"),
}


def test_every_refusal_has_a_status():
    assert set(STATUS_OF) >= set(get_args(Refusal))


def test_a_claim_takes_the_free_seat_of_that_name_or_a_new_one(party):
    ann = party.post("/seats", name="  aNN ", code=CODE).json()
    assert ann["name"] == "Ann"
    assert refusal(party.post("/seats", name="Ann", code=CODE)) == (409, "seat_taken")
    assert party.post("/seats", name="Eve", code=int(CODE)).json()["token"] != ann["token"]
    assert [seat["name"] for seat in party.view()["seats"]] == [*NAMES, "Eve"]


def test_a_claim_whose_reply_was_lost_can_be_repeated(party):
    wish = {"name": "Ann", "code": CODE, "retry_key": "k" * 16}
    first = party.post("/seats", **wish).json()
    assert party.post("/seats", **wish).json() == first
    assert party.post("/seats", **wish | {"retry_key": "j" * 16}).status_code == 409


def test_the_thirteenth_player_is_refused(party):
    for number in range(8):
        party.claim(f"Guest {number}")
    assert refusal(party.post("/seats", name="Late", code=CODE)) == (409, "table_full")


def test_a_view_holds_only_the_viewers_asks(party):
    ann = party.claim("Ann")
    assert ann.view().keys() >= VIEW_KEYS
    assert [(ask["kind"], ask["who"]) for ask in ann.view()["asks"]] == [("colour", ["Ann"])]
    assert party.view()["asks"] == party.view()["hand"] == []


def test_a_bad_answer_is_refused_and_changes_nothing(party):
    ann, ben = party.claim("Ann"), party.claim("Ben")
    assert refusal(ann.answer(ben.ask(), "blue")) == (403, "not_your_ask")
    assert refusal(ann.answer(ann.ask(), "mauve")) == (422, "unknown_choice")
    assert refusal(ann.answer({"id": "a99999"}, "blue")) == (409, "stale_ask")
    assert refusal(ann.post("/press", button=3)) == (422, "unknown_choice")
    assert party.view()["waiting_for"] == list(NAMES)


def test_simultaneous_and_repeated_answers_count_once(party):
    seats = party.claim_all()
    votes = list(zip(seats, ("blue", "yellow", "blue", "blue"), strict=True))
    attempts = [(seat, seat.ask(), colour) for seat, colour in votes] * 8
    with ThreadPoolExecutor(len(attempts)) as pool:
        replies = list(pool.map(lambda each: each[0].answer(*each[1:]), attempts))
    assert {reply.status_code for reply in replies} == {200}
    view = party.view_when(lambda view: view["round"] == 2)
    assert [score["points"] for score in view["scores"]] == [2, 0]
    assert view["waiting_for"] == list(NAMES)
    assert len(party.events("scores")) == 1


def test_of_two_different_answers_at_once_only_one_counts(party):
    ann = party.claim("Ann")
    ask, colours = ann.ask(), ("blue", "yellow")
    with ThreadPoolExecutor(2) as pool:
        statuses = [r.status_code for r in pool.map(lambda c: ann.answer(ask, c), colours)]
    assert sorted(statuses) == [200, 409]
    assert ann.view()["asks"][0]["chosen"] == colours[statuses.index(200)]


def test_a_late_answer_does_not_land_on_the_next_question(party):
    ann = party.claim("Ann")
    late = ann.ask()
    ann.post("/controls", control="skip")
    assert refusal(ann.answer(late, "blue")) == (409, "stale_ask")
    assert "Ann" in party.view()["waiting_for"]


def test_a_stream_pushes_each_change(party):
    ann = party.claim("Ann")
    with ann.stream() as own, party.stream() as public:
        assert (next(own)["you"], next(public)["you"]) == ("Ann", None)
        ann.post("/press", button=2)
        assert next(v for v in public if "Ann" not in v["waiting_for"])["asks"] == []
        assert (
            next(v for v in own if "Ann" not in v["waiting_for"])["asks"][0]["chosen"] == "yellow"
        )


def test_pause_holds_answers_until_resume(party):
    ann = party.claim("Ann")
    ask = ann.ask()
    ann.post("/controls", control="pause")
    assert party.view()["paused"]
    assert refusal(ann.answer(ask, "blue")) == (409, "paused")
    ann.post("/controls", control="resume")
    assert ann.answer(ask, "blue").status_code == 200


def test_every_control_is_taken(party):
    ann = party.claim("Ann")
    for control in sorted(Control, key=lambda control: control is Control.LEAVE):
        assert ann.post("/controls", control=control).status_code == 200, control
    assert refusal(ann.get("/state")) == (401, "dismissed")


def test_tokens_and_acknowledged_votes_outlive_a_power_cut(party):
    ann = party.claim("Ann")
    ask = ann.ask()
    ann.answer(ask, "yellow")
    party.power_cut()
    assert ann.view()["asks"][0]["chosen"] == "yellow"
    assert "Ann" not in party.view()["waiting_for"]


def test_only_the_first_seat_frees_or_removes(party):
    ann, ben = party.claim("Ann"), party.claim("Ben")
    for path in ("/seats/free", "/seats/remove"):
        assert refusal(ben.post(path, name="Ann")) == (403, "first_seat_only")
        assert refusal(ann.post(path, name="Nobody")) == (404, "unknown_seat")


def test_freeing_a_seat_ends_its_stream_and_its_token(party):
    ann, lost = party.claim("Ann"), party.claim("Ben")
    with lost.stream() as views:
        next(views)
        ann.post("/seats/free", name="ben")
        party.claim("Ben").post("/press", button=1)
        assert not any(ask.get("chosen") for view in views for ask in view["asks"])
    assert refusal(lost.get("/state")) == (401, "dismissed")


@pytest.mark.parametrize("game", ["two-some", "mixed-company"])
def test_the_game_goes_on_without_a_player_who_left(start, game):
    """Lattyware/massivedecks#566"""
    party = start(game)
    *staying, dev = party.claim_all()
    dev.post("/controls", control="leave")
    assert "Dev" not in play_out(party, staying)["winners"]


def test_a_guests_card_is_dealt_and_the_first_seat_can_remove_it(party):
    ann, ben, cat, _ = party.claim_all()
    card = {"type": "quirk", "text": "losing the tent pegs", "rating": "green"}
    assert ben.post("/cards", **card).status_code == 200
    assert cat.view()["guest_cards"] == []
    [added] = ann.view()["guest_cards"]
    assert (added["by"], added["keep"]) == ("Ben", False)
    ann.post("/controls", control="skip")
    assert card["text"] in [item["text"] for item in party.view()["board"]]

    assert cat.post("/cards/remove", id=added["card"]["id"]).status_code in (403, 404)
    assert ann.post("/cards/remove", id=added["card"]["id"]).status_code == 200
    assert ben.view()["guest_cards"] == []
    assert refusal(ann.post("/cards/remove", id=added["card"]["id"])) == (404, "unknown_card")


def test_a_card_needs_words_and_a_rating(party):
    ann = party.claim("Ann")
    assert refusal(ann.post("/cards", type="quirk", text=" \n", rating="green")) == (
        422,
        "bad_card",
    )
    assert refusal(ann.post("/cards", type="quirk", text="napping")) == (422, "bad_request")


def test_the_host_says_the_code_when_asked(party):
    party.claim("Ann").post("/controls", control="room-code")
    eventually(lambda: CODE in "".join(filter(str.isdigit, party.host.said())))


def test_a_taken_port_is_reported_and_the_game_goes_on(start):
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        port = squatter.getsockname()[1]
        party = start("two-some", "--input", "keys", port=port, serves=False)
        eventually(lambda: f"port {port} is taken" in party.host.output)
        party.host.type("different")
        assert party.host.next("heard")["phrase"] == "different"


def test_only_a_card_for_keeps_is_there_at_the_next_party(party):
    ann = party.claim("Ann")
    for text, keep in (("losing the tent pegs", True), ("naming the sourdough", False)):
        ann.post("/cards", type="quirk", text=text, rating="green", keep=keep).raise_for_status()
    party.kill()
    party.launch("two-some", "--players", "Eve,Finn")
    eventually(party.is_serving)
    assert refusal(ann.get("/state")) == (401, "unknown_token")
    cards = party.claim("Eve").view()["guest_cards"]
    assert [each["card"]["text"] for each in cards] == ["losing the tent pegs"]


def test_a_comment_follows_each_view_for_browsers_that_hold_a_chunk_back(monkeypatch):
    async def follow():
        hub, sent = mock.Mock(view=lambda _: next(views)), asyncio.Queue()
        stream = streams.Streams(hub, mock.Mock()).stream(Caller(), sends_heartbeats=False)
        serving = asyncio.create_task(stream({"method": "GET"}, asyncio.Event().wait, sent.put))
        await sent.get()
        for number in (0, 1):
            assert (await sent.get())["body"] == b"data: %d\n\n" % number
            assert (await sent.get())["body"].startswith(b":")
            hub.watch.call_args.args[0]()
        serving.cancel()

    views = itertools.count()
    monkeypatch.setattr(streams, "BEAT_SECONDS", 3600)
    asyncio.run(asyncio.wait_for(follow(), 30))
