"""A game and a script that use only what 844075a offered. Neither may be edited to make it pass."""

from importlib import import_module
from pathlib import Path

import pytest

from host.core.cards import CARD_TYPES, Card, of_type
from host.core.game import GameState
from host.core.lines import Phrasebook
from host.core.moves import Answer, Signal
from host.core.piles import Pile
from host.core.prompts import YES_OR_NO, Ask, Plan, Prompt
from host.core.sound import CueEnded, CueStarted, Devices, Heard
from host.core.table import Table
from host.core.views import Score
from host.decks import read_deck
from host.games.lobby.game import Lobby
from host.games.mixed_company.settings import MixedCompanySettings
from host.games.registry import party_games
from host.games.two_some.settings import TwoSomeSettings
from host.moved import MOVED
from host.session.evening import Games
from host.session.options import Options
from host.session.ports import Ports, Tick, Typed
from host.session.session import Session
from host.store.journal import SqliteJournal
from host.store.memory import SqliteMemory

line = Phrasebook("dares")


class State(GameState, frozen=True, kw_only=True):
    pile: Pile
    done: int = 0
    asked: int = 0


class Dares:
    name, title, state_type, phrases = "dares", "Dares", State, ("dares",)
    min_players, asks_rating, card_types = 2, False, ("action",)
    folder = Path(__file__).parent / "dares"

    def ways(self, table):
        return ()

    def cards_needed(self, plan):
        return {"action": 3}

    def start(self, setup, seed):
        return State(table=setup.plan.table, pile=Pile(of_type(setup.cards, "action"), seed))

    def prompt(self, state):
        names, card = state.table.names, state.pile.stock[state.asked % 3]
        scores = (Score(names, state.done),)
        if state.asked == 3:
            return Prompt(key="over", step="over", scores=scores, winners=names)
        ask = Ask(str(state.asked), "did", names, line("did"), YES_OR_NO, call=(line("call"),))
        lines = (line("dare", card=card.text),)
        return Prompt(key=str(state.asked), step="dare", lines=lines, asks=(ask,), scores=scores)

    def apply(self, state, move):
        state = state.before(move)
        if isinstance(move, Answer):
            return state.but(done=state.done + (move.choice == "yes"), asked=state.asked + 1)
        return None if isinstance(move, Signal) else state


class Speech:
    """Only the methods that the release asked for."""

    def __init__(self):
        self.cues = []

    def say(self, cue):
        self.cues.append(cue)

    def expect(self, expect):
        self.expecting = expect

    def hush(self): ...
    def prepare(self, cues): ...
    def louder(self): ...
    def quieter(self): ...
    def forget_clips(self, keep=()): ...


def session_for(folder, plan, events, speech=None, **options):
    offered = party_games(TwoSomeSettings(think_seconds=0), MixedCompanySettings())
    cards = read_deck(offered["two-some"].folder / "quirks.tsv")
    cards = (*cards, *(Card("action", f"Hop {n} times.", "green") for n in range(3)))
    offered["dares"] = Dares()
    ports = Ports(SqliteJournal(folder), SqliteMemory(folder), events.append, print, speech)
    options = Options(seed="1", wake_phrases=("hey host",), plan=plan, **options)
    session = Session(Games(Lobby(offered, "pink"), offered), cards, options, ports)
    session.start(Devices(True, True) if speech else Devices(), 0.0)
    return session


def test_a_game_written_by_hand_is_offered_played_saved_and_resumed(tmp_path, caplog):
    events = []
    session = session_for(tmp_path, Plan(Table.of(["Ann", "Ben"])), events)
    for said in ("how do you play", "dares", "help", "the rules", "yes", "no", "undo", "yes"):
        session.handle(Typed(said), 0.0)
    session = session_for(tmp_path, Plan(), events, resume=True, once=True)
    session.handle(Typed("no"), 0.0)
    assert (events[-1]["event"], events[-1]["scores"][0]["points"]) == ("over", 2)
    assert (session.finished, caplog.records) == (True, [])


def test_a_script_with_its_own_speech_plays_two_some(tmp_path, caplog):
    events, speech, now = [], Speech(), 0.0
    plan = Plan(Table.of(["Ann", "Ben", "Cat", "Dev"]), "two-some")
    session = session_for(tmp_path, plan, events, speech, once=True)
    session.handle(Typed("slower"), now)
    while not session.finished:
        ask = events[-1].get("ask") if events else None
        if speech.cues:
            cue = speech.cues.pop(0)
            session.handle(CueStarted(cue.id), now)
            session.handle(CueEnded(cue.id), now)
        elif ask and ask["kind"] == "reveal":
            said = "different" if "Ann" in ask["who"] else "same"
            session.handle(Heard(speech.expecting.token, speech.expecting.bare[said], said), now)
        else:
            now = session.next_deadline
            session.handle(Tick(), now)
    assert (events[-1]["winners"], caplog.records) == (("Ann", "Ben"), [])


@pytest.mark.parametrize("release", ["844075a", "f00f5e2"])
def test_every_name_that_the_core_offered_is_still_there(release):
    for entry in (Path(__file__).parent / f"names-{release}.txt").read_text().splitlines():
        module, _, path = entry.partition(":")
        owner, _, member = path.partition(".")
        found = getattr(import_module(module), owner)
        assert not member or hasattr(found, member) or member in found.__annotations__, entry
    assert CARD_TYPES == ("quirk", "question", "challenge", "action", "trophy")


@pytest.mark.parametrize("old", MOVED)
def test_an_old_import_path_gives_the_same_objects(old):
    homes, renamed = MOVED[old]
    module, home = import_module(f"host.{old}"), import_module(f"host.{homes[-1]}")
    names = {name: name for name in vars(home) if not name.startswith("_")} | renamed
    assert all(getattr(module, was) is getattr(home, now) for was, now in names.items())
