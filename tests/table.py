"""One driver for every test of the rules: a real session and real saves, on a fake clock."""

import os
import tempfile
from functools import cache
from pathlib import Path

from host.app.shelf import built_in_cards, load_games
from host.config import Config, load_config
from host.core.cards import Card
from host.core.prompts import Plan
from host.core.requests import Claim, Pick, Presence
from host.core.sound import CueEnded, CueStarted, Devices
from host.core.table import Table as Seats
from host.session.options import Options
from host.session.ports import Ports, Tick, Typed
from host.session.session import Session
from host.store.journal import SqliteJournal
from host.store.memory import SqliteMemory

UPTIME = 4096.0  # A monotonic clock starts anywhere.
NAMES = ("Ann", "Ben", "Cat", "Dev", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou")


@cache
def all_cards():
    return built_in_cards(load_games(Config()))


def numbered_cards(card_type, count, rating="green"):
    return tuple(Card(card_type, f"{rating} {card_type} {n}", rating) for n in range(count))


class Speaker:
    """Stands in for the sound card. Its cues end at once, unless it is told to `hold` them."""

    def __init__(self):
        self.hold = False
        self.queue, self.played, self.prepared = [], [], []
        self.expecting, self.volume, self.forgotten = None, 0, 0

    def say(self, cue):
        self.queue.append(cue)

    def hush(self):
        self.queue.clear()

    def prepare(self, cues):
        self.prepared = list(cues)

    def expect(self, expect):
        self.expecting = expect

    def louder(self):
        self.volume += 1

    def quieter(self):
        self.volume -= 1

    def forget_clips(self, keep=()):
        self.forgotten += 1


class Table:
    def __init__(
        self,
        game=None,
        players=4,
        *,
        way=None,
        rating=None,
        seed=1,
        cards=None,
        settings=("two_some.think_seconds=0",),
        microphone=False,
        data=None,
        **options,
    ):
        self._scratch = None if data else tempfile.TemporaryDirectory()
        self.data = Path(data or self._scratch.name)
        config = load_config(Path(os.devnull), settings)
        self.names = NAMES[:players] if isinstance(players, int) else tuple(players)
        self.events, self.hints, self.now, self.phones = [], [], UPTIME, set()
        self.speaker = Speaker() if microphone else None
        self.journal, self.memory = SqliteJournal(self.data), SqliteMemory(self.data)
        self.ports = Ports(self.journal, self.memory, self.events.append, self.hints.append)
        self.ports.speech = self.speaker
        options = Options(
            seed=str(seed),
            wake_phrases=config.speech.wake_phrases,
            plan=Plan(Seats.of(self.names), game, way, rating),
            settings=config.party,
            **options,
        )
        cards = all_cards() if cards is None else cards
        self.session = Session(load_games(config), cards, options, self.ports)
        self.session.start(Devices(True, True) if microphone else Devices(), self.now)
        self.finish_speaking()

    def __del__(self):
        self.close()

    def close(self):
        self.journal.close()
        self.memory.close()
        if self._scratch:
            self._scratch.cleanup()

    def send(self, event):
        """Returns what the host said in reply."""
        before = len(self.events)
        self.session.handle(event, self.now)
        self.finish_speaking()
        return self.said(before)

    def finish_speaking(self):
        while self.speaker and not self.speaker.hold:
            if self.speaker.queue:
                self.finish_cue()
            elif not self.session._stage.narration.idle:
                self.now = self.session.next_deadline
                self.session.handle(Tick(), self.now)
            else:
                break

    def finish_cue(self):
        cue = self.speaker.queue.pop(0)
        self.speaker.played.append(cue)
        self.session.handle(CueStarted(cue.id), self.now)
        self.session.handle(CueEnded(cue.id), self.now)

    def say(self, *phrases):
        return " ".join(self.send(Typed(phrase)) for phrase in phrases)

    def wait(self, seconds):
        before, end = len(self.events), self.now + seconds
        while (deadline := self.session.next_deadline) is not None and deadline <= end:
            self.now = max(self.now, deadline)
            self.send(Tick())
        self.now = max(self.now, end)
        self.send(Tick())
        return self.said(before)

    def join(self, *names):
        """By phone."""
        for name in names:
            self.send(Claim(name, f"token of {name}"))
            self.phones.add(name)
            self.send(Presence(frozenset(self.phones)))
        return self

    def drop(self, name):
        self.phones.discard(name)
        return self.send(Presence(frozenset(self.phones)))

    def ask(self, name, kind=None):
        return next((ask for ask in self.view(name).asks if kind in (None, ask.kind)), None)

    def pick(self, name, choice=0, kind=None):
        ask = self.ask(name, kind)
        return self.send(Pick(name, ask.id, ask.choices[choice].id if choice == 0 else choice))

    def advance(self, rng=None):
        """One answer that the game is waiting for: the first choice, or a random one."""
        choose = rng.choice if rng else lambda choices: choices[0]
        for name in self.view().waiting_for:
            ask = self.ask(name)
            if name in self.phones and ask and not ask.optional:
                return self.pick(name, choose(ask.choices).id)
        if (ask := self.listening) and not ask["optional"]:
            return self.say(choose([c for c in ask["choices"] if c["taught"]])["phrases"][0])
        return self.say("hey host, next")

    def play_until(self, step="over", rng=None):
        for _ in range(800):
            if self.view().step == step:
                return self
            self.advance(rng)
        raise AssertionError(f"The game never reached '{step}': {self.events[-6:]}")

    def view(self, name=None):
        return self.session.view(name, self.now)

    def said(self, since=0):
        return " ".join(event["text"] for event in self.events[since:] if event["event"] == "say")

    def reported(self, kind):
        return [event for event in self.events if event["event"] == kind]

    @property
    def listening(self):
        """The ask that the host last listened for, if it is still open."""
        listens, spoken = self.reported("listen"), self.session._stage.spoken
        is_open = listens and spoken and listens[-1]["ask"]["id"] == f"a{spoken[0]}"
        return listens[-1]["ask"] if is_open else None

    @property
    def points(self):
        return [score.points for score in self.view().scores]

    @property
    def board(self):
        return [item.text for item in self.view().board]

    @property
    def state(self):
        return self.session._stage.evening.state
