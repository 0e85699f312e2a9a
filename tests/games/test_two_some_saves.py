"""States as the first release saved them. The files in saves/ are never edited."""

import json
from pathlib import Path

import msgspec
import pytest

from host.core.moves import Answer, TimeUp
from host.games.lobby.game import Lobby
from host.games.mixed_company.game import MixedCompany
from host.games.mixed_company.settings import MixedCompanySettings
from host.games.two_some.game import TwoSome
from host.games.two_some.saves import from_version_1

SAVES = Path(__file__).parent / "saves"
GAMES = json.loads((SAVES / "two-some-1.json").read_text())
LOBBIES = json.loads((SAVES / "lobby-1.json").read_text())


@pytest.mark.parametrize("name", GAMES)
def test_a_game_resumes_whole_and_can_be_finished(name):
    game, saved = TwoSome(), GAMES[name]
    state = msgspec.convert(game.migrate(saved["state"], 1), game.state_type)
    prompt = game.prompt(state)
    assert (prompt.step, prompt.round) == (saved["step"], saved["round"])
    assert [item.text for item in prompt.board] == saved["board"]
    assert json.loads(msgspec.json.encode([prompt.scores, prompt.winners, state.pile])) == [
        saved["scores"],
        saved["winners"],
        saved["state"]["pile"],
    ]
    assert state.votes == saved["state"]["votes"]
    for _ in range(300):
        if (prompt := game.prompt(state)).winners is not None:
            break
        ask = next((ask for ask in prompt.asks if not ask.optional), None)
        wins = ask and ask.kind == "reveal" and ask.who[0] == "Cat"
        move = Answer(ask, ask.choices[wins].id) if ask else TimeUp(prompt.timers[0].name)
        state = game.apply(state, move)
    assert prompt.winners


def test_a_quirk_that_was_banned_in_mid_reveal_stays_banned():
    game = TwoSome()
    state = msgspec.convert(game.migrate(GAMES["banned"]["state"], 1), game.state_type)
    assert state.retired == {state.quirks[0].id}


@pytest.mark.parametrize("closing", [False, True])
def test_a_last_round_that_was_called_in_version_2_is_still_the_last(closing):
    game = TwoSome()
    saved = from_version_1(GAMES["banned"]["state"]) | {"closing": closing}
    state = msgspec.convert(game.migrate(saved, 2), game.state_type)
    assert state.rounds == state.round * closing


@pytest.mark.parametrize("kind", LOBBIES)
def test_a_lobby_resumes_at_its_question(kind):
    games = [TwoSome(), MixedCompany(MixedCompanySettings())]
    lobby = Lobby({game.name: game for game in games}, "pink")
    assert lobby.prompt(msgspec.convert(LOBBIES[kind], lobby.state_type)).spoken.kind == kind
