"""Nothing that leaves the host gives away another seat's vote or hand before its time."""

import json
from contextlib import ExitStack
from itertools import chain

import pytest

from tests.remotes.party import NAMES, play_out


def overheard(party, others, act):
    """All that the other seats and the table could learn while `act` runs, times aside."""
    with ExitStack() as stack:
        streams = [stack.enter_context(viewer.stream()) for viewer in (party, *others)]
        pushed = [[next(stream)] for stream in streams]
        act()
        polled = [viewer.view() for viewer in (party, *others)]
        others[0].post("/controls", control="pause")
        for views, stream in zip(pushed, streams, strict=True):
            while not views[-1]["paused"]:
                views.append(next(stream))
    lines = [{**event, "t": None} for event in party.events()]
    return polled, pushed, lines


def assert_alike(one, other):
    """A stream may skip a view that is already out of date, so only its ends must match."""
    assert one[0] == other[0]
    assert [(views[0], views[-1]) for views in one[1]] == [(v[0], v[-1]) for v in other[1]]
    assert one[2] == other[2]


def test_a_blue_vote_looks_the_same_as_a_yellow_one(start):
    def world(button):
        party = start("two-some")
        ann, *others = party.claim_all()
        seen = overheard(party, others, lambda: ann.post("/press", button=button))
        assert ann.view()["asks"][0]["chosen"] == ("blue", "yellow")[button - 1]
        polled, pushed, lines = seen
        views = [*polled, *chain(*pushed)]
        # A standing ask has a `chosen` too, but it is the table's: the rating, say.
        assert "chosen" not in json.dumps([lines, [view | {"standing": ()} for view in views]])
        return seen

    assert_alike(world(1), world(2))


def test_a_veto_looks_the_same_as_a_yes(start):
    def world(choices):
        party = start("mixed-company")
        ann, *others = seats = party.claim_all()
        for seat in seats:
            seat.post("/press", button=1)

        def vote():
            for choice in choices:
                assert ann.answer(ann.ask("ballot"), choice).status_code == 200

        return overheard(party, others, vote)

    assert_alike(world(["veto:1", "no:2", "no:2"]), world(["yes:3", "yes:4", "yes:5"]))


@pytest.mark.slow
def test_no_card_is_seen_by_another_while_it_is_in_a_hand(start):
    party = start("mixed-company")
    seats = party.claim_all()
    checked = set()

    def check_nothing_held_has_been_shown():
        views = {seat.name: seat.view() for seat in seats}
        for viewer, view in views.items():
            shown[viewer] += json.dumps(view, ensure_ascii=False)
        public = json.dumps([party.view(), party.events()], ensure_ascii=False)
        for owner, view in views.items():
            elsewhere = public + "".join(shown[name] for name in NAMES if name != owner)
            for card in view["hand"]:
                assert card["id"] not in elsewhere and card["text"] not in elsewhere
                checked.add(card["id"])

    shown = dict.fromkeys(NAMES, "")
    play_out(party, seats, each_move=check_nothing_held_has_been_shown)
    assert len(checked) == len(NAMES) * 12


def test_a_stream_carries_no_card_from_another_hand(start):
    party = start("mixed-company")
    ann, *others = seats = party.claim_all()
    hand = ann.view()["hand"]

    def submit_questions():
        for seat in seats:
            seat.answer(seat.ask("submit"), seat.ask("submit")["choices"][0]["id"])

    seen = json.dumps(overheard(party, others, submit_questions), ensure_ascii=False)
    assert [card["type"] for card in hand if card["text"] in seen] == ["question"]
