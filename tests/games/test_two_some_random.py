"""Random moves of every kind, straight into the lobby and the game, with no session between."""

from random import Random

import msgspec
import pytest

from host.app.shelf import load_games
from host.config import Config
from host.core.controls import Control
from host.core.game import Setup
from host.core.moves import (
    Answer,
    Finished,
    Joined,
    Left,
    Nudged,
    Paced,
    Reached,
    Signal,
    TieBreak,
    TimeUp,
    Withdrawn,
)
from host.core.prompts import NO_NAME, Plan
from host.core.table import MAX_PLAYERS, Reach, Table
from host.core.wording import read_lines
from tests.table import NAMES, numbered_cards

GAMES = load_games(Config())
LOBBY, TWO_SOME = GAMES.lobby, GAMES.offered["two-some"]
CONTROLS = (Control.SKIP, Control.NEXT, Control.TEAMS)


def random_move(game, state, rng):
    prompt, table = game.prompt(state), state.table
    free = [name for name in NAMES if name not in table.names]
    room = len(table.players) < MAX_PLAYERS
    match rng.randrange(14):
        case 0 if room:
            return Joined(table.newcomer(rng.choice(free[:2])))
        case 1 if table.names:
            name = rng.choice(table.names)
            successor = (
                table.without(name).newcomer(free[-1]) if free and rng.random() < 0.4 else None
            )
            return Left(name, successor, renamed=bool(successor) and rng.random() < 0.5)
        case 2:
            phones = frozenset(name for name in table.names if rng.random() < 0.4)
            return Reached(Reach(microphone=rng.random() < 0.5, phones=phones))
        case 3:
            return rng.choice([Nudged(), *map(Signal, CONTROLS), Signal(Control.SKIP, True)])
        case 4 if prompt.bannable:
            return Withdrawn(rng.choice(prompt.bannable)[1])
        case 5 | 6 if standing := game.standing(state):
            ask = rng.choice(standing)
            choice = rng.choice(ask.choices)
            return None if choice.reply else Answer(ask, choice.id)
        case 7 if game is TWO_SOME and rng.random() < 0.5:
            field = rng.choice(Paced.__struct_fields__)
            wishes = [Paced(**{field: rng.choice([-1, 1] if field == "longer" else [1, 5, 200])})]
            return rng.choice([*wishes * 6, Finished(), Signal(Control.LAST_ROUND)])
    ask = rng.choice(prompt.asks or [None])
    if ask is None:
        return first_move(prompt)
    choice = rng.choice(ask.choices).id
    named = choice == NO_NAME.id and free and rng.random() < 0.8
    return Answer(ask, choice, newcomer=table.newcomer(free[0]) if named else None)


def first_move(prompt):
    """What a script does, but for one team that scores, so that the game can be won."""
    if ask := next((ask for ask in prompt.asks if not ask.optional), None):
        scores = ask.kind in ("reveal", "colour") and Random(ask.key).random() < 0.5
        return Answer(ask, ask.choices[scores].id)
    return TimeUp(prompt.timers[0].name) if prompt.timers else Signal(Control.NEXT)


def check(game, state):
    prompt, standing = game.prompt(state), game.standing(state)
    asks = prompt.asks + standing
    assert all(ask.choices for ask in asks)
    assert prompt.asks or prompt.timers or prompt.winners is not None
    spoken = [ask.kind for ask in standing if ask.call is not None]
    assert len(spoken) == len(set(spoken))
    lines = [*prompt.news, *prompt.lines, *prompt.notes.values(), *game.rules(state)]
    lines += game.remaining(state) if game is TWO_SOME else ()
    for ask in asks:
        lines += [ask.text, *(ask.call or ()), *(each for c in ask.choices for each in c.reply)]
    wordings = read_lines(game.folder / "lines.toml")
    for line in (line for line in lines if not line.key.startswith("kit.")):
        wording = wordings[line.key.split(".")[1]]
        for template in (wording.first or "", *wording.say, *(wording.brief or ())):
            slots = {part.split("}")[0].split(":")[0] for part in template.split("{")[1:]}
            assert slots - {"beat"} <= line.words.keys(), line
    teamed = [name for team in state.table.teams for name in team]
    assert len(teamed) == len(set(teamed))
    assert set(teamed) <= set(state.table.names)


def play(game, state, rng, is_done):
    for number in range(700):
        state = (game is TWO_SOME and game.apply(state, TieBreak())) or state
        if is_done(prompt := game.prompt(state)):
            assert msgspec.json.decode(msgspec.json.encode(state), type=game.state_type) == state
            return prompt
        move = random_move(game, state, rng) if number < 60 else first_move(prompt)
        state = (move and game.apply(state, move)) or state
        if number < 60:
            check(game, state)
    raise AssertionError(f"It stalled at {prompt.step}")


@pytest.mark.parametrize("seed", range(6))
def test_the_lobby_always_comes_to_a_game_that_can_be_played(seed):
    rng = Random(seed)
    setup = Setup(Plan(), regulars=rng.choice([None, Table.of(NAMES[:5]).pairing("Ann", "Dev")]))
    plan = play(LOBBY, LOBBY.start(setup, "seed"), rng, lambda prompt: prompt.launch).launch
    game = GAMES.offered[plan.game]
    assert len(plan.table.players) >= game.min_players
    ways = [way.id for way in game.ways(plan.table)]
    assert plan.way in ways or (plan.way is None and len(ways) < 2)  # There was nothing to ask.


@pytest.mark.parametrize("seed", [*range(10), 237])
def test_two_some_always_comes_to_an_end(seed):
    rng = Random(seed)
    plan = Plan(Table.of(NAMES[: rng.randint(2, 8)]), length=3)
    state = TWO_SOME.start(Setup(plan, numbered_cards("quirk", rng.choice([4, 24]))), "seed")
    ending = play(TWO_SOME, state, rng, lambda prompt: prompt.winners is not None)
    seated = [name for score in ending.scores for name in score.who]
    assert len(seated) == len(set(seated))
