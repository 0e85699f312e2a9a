"""States that version 1 saved, in every phase of every way, with what it showed of each."""

import json
from pathlib import Path

import msgspec
import pytest

from host.core.controls import Control
from host.core.moves import Answer, Signal
from host.games.mixed_company.game import MixedCompany

FIXTURE = Path(__file__).parent / "formats" / "mixed-company-v1.jsonl"
SAVES = {save["name"]: save for save in map(json.loads, FIXTURE.read_text().splitlines())}
GAME = MixedCompany()


def resumed(name):
    saved = json.loads(json.dumps(SAVES[name]["state"]))
    return msgspec.convert(GAME.migrate(saved, 1), GAME.state_type, str_keys=True)


def finished(state):
    for _ in range(300):
        prompt = GAME.prompt(state)
        if prompt.winners:
            return state
        ask = next((ask for ask in prompt.asks if not ask.optional), None)
        state = GAME.apply(state, Answer(ask, ask.choices[0].id) if ask else Signal(Control.NEXT))
    raise AssertionError("The game never ended.")


def test_the_saves_cover_every_phase():
    phases = {save["state"]["phase"] for save in SAVES.values()}
    assert len(phases) == 9


@pytest.mark.parametrize("name", [name for name in SAVES if name != "stalled"])
def test_a_save_resumes_where_it_was_and_plays_to_the_end(name):
    save, state = SAVES[name], resumed(name)
    prompt = GAME.prompt(state)
    untold = [play.target for play in getattr(state.phase, "untold", ())]
    assert (prompt.step, prompt.round) == (save["step"], save["round"])
    assert [state.total(seat) + untold.count(seat.id) for seat in state.seats] == save["points"]
    assert prompt.winners or list(prompt.waiting_for) == save["waiting_for"]
    assert {who: [c.text for c in hand] for who, hand in prompt.hands.items()} == save["hands"]
    assert set(save["board"]) <= {item.text for item in prompt.board}
    assert [[timer.name, timer.key] for timer in prompt.timers] == save["timers"]
    piled = [card for pile in state.piles.values() for card in (*pile.stock, *pile.discards)]
    cards = [*piled, *GAME.held(state)]
    assert len(cards) == len(set(cards))
    assert finished(state).rounds_scored == 3


def test_votes_verdicts_and_unannounced_trophies_are_kept():
    assert len(resumed("classic ballot votes").phase.votes) == 1
    assert len(resumed("classic juries verdicts").phase.verdicts) == 1
    assert len(resumed("classic talk verdicts action-card-target").phase.action.verdicts) == 1
    ledger = finished(resumed("classic trophies picked held_news")).ledger
    assert sum(entry.reason == "trophy" for entry in ledger) == 9


def test_a_save_that_left_a_newcomer_with_nothing_to_submit_deals_them_in():
    state = resumed("stalled")
    assert [(ask.who, len(ask.choices)) for ask in GAME.prompt(state).asks] == [(("Dev",), 3)]
    assert finished(state).rounds_scored == 3
