"""What every registered game, and the lobby, must do. A new game is tested by being registered."""

from random import Random

import msgspec
import pytest

from host.app.shelf import load_games
from host.config import Config
from host.core.cards import within
from host.core.controls import CONTROL_PHRASES, Control
from host.core.errors import Refused
from host.core.moves import Answer
from host.core.requests import AddCard, Command, Pick
from host.core.sound import Devices, Room
from host.core.table import Table as Seats
from tests.table import NAMES, Table, numbered_cards

GAMES = load_games(Config())
SETUPS = [
    (name, way)
    for name, game in GAMES.offered.items()
    for way in [way.id for way in game.ways(Seats())] or [None]
]


def seated(game, way, rng, **options):
    least = GAMES.offered[game].min_players if game else 0
    table = Table(
        game, rng.randint(least, 12 if game else 3), way=way, seed=rng.random(), **options
    )
    return table.join(*rng.sample(table.names, rng.randint(0, len(table.names))))


def seen(table):
    """Every view, less what is meant to differ after an undo."""
    views = [msgspec.to_builtins(table.view(name)) for name in (None, *table.state.table.names)]
    for view in views:
        del view["captions"], view["seconds_left"], view["clock_running"]
        for ask in view["asks"]:
            del ask["id"]
    return views


def check_saves(table):
    stage = table.session._stage
    _, steps = table.journal.load(GAMES.decode)
    assert steps[-1] == stage.evening.step


def check_hands_are_private(table):
    for owner in table.state.table.names:
        mates = next((score.who for score in table.view().scores if owner in score.who), ())
        prompt = table.session._stage.prompt
        read_out = {card.id for card in prompt.cards} | table.memory.heard.keys()
        secrets = [card.text for card in table.view(owner).hand if card.id not in read_out]
        others = [None, *(name for name in table.state.table.names if name not in mates)]
        shown = msgspec.json.encode([[table.view(name) for name in others], table.events[-30:]])
        assert not [text for text in secrets if msgspec.json.encode(text)[1:-1] in shown]


def check_secret_choices_look_alike(table):
    """Until the host has something to announce, no other seat can tell one choice from another."""
    stage = table.session._stage
    game, before = stage.evening.game, stage.prompt
    for ask in filter(lambda ask: ask.secret, before.asks):
        outsides = []
        for choice in (ask.choices[0], ask.choices[-1]):
            after = game.prompt(game.apply(table.state, Answer(ask, choice.id)))
            if after.key == before.key and not after.news:
                hands = {name: hand for name, hand in after.hands.items() if name not in ask.who}
                asks = tuple(other for other in after.asks if other.who != ask.who)
                outsides.append((after.but(hands=hands, asks=asks), after.waiting_for))
        assert outsides[:1] == outsides[-1:]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("game", "way"), [*SETUPS, (None, None)])
def test_random_play_ends_saves_undoes_and_keeps_secrets(game, way, seed):
    rng = Random(f"{game}{way}{seed}")
    table = seated(game, way, rng)
    for _ in range(1500):
        if table.view().winners is not None:
            break
        before, replay, state = seen(table), rng.getstate(), table.state
        table.advance(rng)
        if rng.random() < 0.15 and table.state.but(news=()) != state.but(news=()):
            check_saves(table)
            check_hands_are_private(table)
            check_secret_choices_look_alike(table)
            table.say("hey host, undo")
            assert seen(table) == before
            rng.setstate(replay)
            table.advance(rng)
    assert table.view().winners
    assert table.view().step == "over"
    assert len(table.reported("over")) >= 1


def make_mischief(table, rng):
    names = table.state.table.names
    name = rng.choice(names or NAMES)
    match rng.randrange(9):
        case 0 | 1:
            control = rng.choice([c for c in Control if c != Control.STOP])
            table.say(f"hey host, {CONTROL_PHRASES[control][0]}")
        case 2:
            table.wait(rng.choice([1, 9, 30, 400]))
        case 3:
            table.join(rng.choice(NAMES))
        case 4:
            table.drop(name)
        case 5 if rng.random() < 0.3:
            table.send(Command(name, Control.LEAVE))
        case 6 if names and (asks := table.view(name).asks):
            ask = rng.choice(asks)
            table.send(Pick(name, ask.id, rng.choice(ask.choices).id))
        case 7:
            kind = rng.choice(["quirk", "question", "challenge", "action", "trophy"])
            cards = numbered_cards(kind, 50, rng.choice(["green", "pink"]))
            table.send(AddCard(name, rng.choice(cards), keep=False))
        case 8 if table.speaker:
            table.send(rng.choice([Room(True), Room(), Devices(False, True), Devices(True, True)]))


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize(("game", "way"), SETUPS)
def test_no_mischief_stalls_a_game(game, way, seed):
    """Lattyware/massivedecks#566: a player leaves while the round waits for them, in any step."""
    rng = Random(f"{game}{way}{seed}")
    types = ("quirk", "question", "challenge", "action", "trophy")
    scant = tuple(card for t in types for card in numbered_cards(t, 24 if t == "quirk" else 18))
    settings = [f"mixed_company.turn_seconds={rng.choice([0, 30])}"]
    options = {"microphone": rng.random() < 0.5, "cards": rng.choice([None, scant])}
    table = seated(game, way, rng, settings=settings, **options)
    for _ in range(150):
        if table.view().winners is not None or table.view().game == "lobby":
            break
        try:
            make_mischief(table, rng) if rng.random() < 0.6 else table.advance(rng)
        except Refused:
            continue
        cards = table.session._stage.prompt.cards
        assert all(within(card.rating, "green") for card in cards)
    table.say("hey host, resume")
    table.play_until("over", rng)
    check_saves(table)
