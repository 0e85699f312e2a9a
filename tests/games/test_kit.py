"""The contract passes sound games of any shape, and says what is wrong with the others."""

import pytest
from msgspec.structs import replace

from host.app.shelf import load_games
from host.core import kit
from host.testing import Contract, Driver
from tests.games.sketch import line, sketch

CHECKS = [name for name in vars(Contract) if name.startswith("test_")]


def asking(state, last=6, **fields):
    names = state.table.names
    if state.moves >= last or not names:
        return kit.Prompt(key="over", step="over", winners=names)
    ask = kit.Ask(str(state.deal), "well", names, line("ask"), kit.YES_OR_NO, call=(line("go"),))
    return kit.Prompt(key=str(state.deal), step="go", asks=(ask,)).but(**fields)


def secretly(leak=lambda state, text: {}):
    def step(state):
        text = state.showing[0].text
        secrets = (kit.Secret(state.table.names[:1], text),)
        return asking(state, secrets=secrets, **leak(state, text))

    return step


@pytest.fixture
def contract(monkeypatch):
    def for_game(game):
        def with_it(config):
            games = load_games(config)
            return replace(games, offered={**games.offered, game.name: game})

        monkeypatch.setattr("host.testing.driver.load_games", with_it)
        monkeypatch.setattr("host.testing.contract.load_games", with_it)
        return type("Checked", (Contract,), {"game": game.name, "seeds": range(2)})()

    return for_game


SOUND = {
    "a secret card": sketch(secretly()),
    "a single question": sketch(lambda state: asking(state, last=1)),
    "only timers": sketch(
        lambda state: asking(state, asks=(), timers=(kit.Timer("t", str(state.deal), 9),))
    ),
    "as many as you can": sketch(
        lambda state: asking(state, last=1, timers=(kit.Timer("minute", "", 60),)),
        answer=lambda state, _: state.show("action"),
    ),
}


@pytest.mark.parametrize("name", SOUND)
@pytest.mark.parametrize("check", CHECKS)
def test_a_sound_game_passes(contract, name, check):
    getattr(contract(SOUND[name]), check)()


@pytest.mark.parametrize("check", CHECKS)
def test_a_game_that_ends_at_once_is_told_so(contract, check):
    with pytest.raises(AssertionError, match="over before anyone had made a move"):
        getattr(contract(sketch(lambda state: asking(state, last=0))), check)()


@pytest.mark.parametrize(
    ("leak", "fault"),
    [
        (lambda s, text: {"board": (kit.BoardItem("a", text.upper()),)}, "shows to the TV"),
        (lambda s, text: {"lines": (line("card", card=text),)}, "the host let out"),
        (lambda s, text: {"notes": {"Ben": line("card", card=text)}}, "shows to Ben"),
        (lambda s, text: {"hands": {"Ben": s.showing}}, "shows to Ben"),
        (lambda s, text: {"reveals": (kit.Reveal((), f"It's {text}", 0),)}, "shows to the TV"),
    ],
)
def test_a_secret_that_leaks_is_caught(contract, leak, fault):
    with pytest.raises(AssertionError, match=fault):
        contract(sketch(secretly(leak))).test_random_play_ends_saves_undoes_and_keeps_secrets()


def test_an_empty_board_stays_empty():
    assert len(Driver("sketch", others=[sketch(asking)]).board) == 1
    assert Driver("sketch", others=[sketch(lambda state: asking(state, board=()))]).board == []


def test_the_choice_of_a_card_to_ban_gives_no_secret_away():
    game = sketch(secretly(), begin=lambda state: state.show("action", 2))
    table = Driver("sketch", others=[game])
    table.say("never again")
    hidden, shown = (card.text for card in table.state.showing)
    assert [choice.label for choice in table.ask("Ben").choices[:2]] == ["1", shown]
    assert [item.text for item in table.view("Ann").board] == [hidden, shown]
