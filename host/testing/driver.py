"""Plays the real session, with real saves, on a fake clock. An evening takes a second."""

import os
import tempfile
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, Self

from msgspec.structs import replace

from host.app.shelf import built_in_cards, load_games
from host.config import Config, load_config
from host.core.cards import Card, Cards, CardType, Rating
from host.core.game import PartyGame
from host.core.prompts import Plan, Prompt, Timer
from host.core.requests import Claim, Pick, Presence
from host.core.sound import CueEnded, CueStarted, Devices
from host.core.table import Table
from host.core.views import AskView, View
from host.downloads.catalogue import encoder_in
from host.games.lobby.game import Lobby
from host.session.games import Games
from host.session.options import Options
from host.session.ports import Ports, Tick, Typed
from host.session.session import Input, Session
from host.session.wiring import SessionWiring
from host.store.journal import SqliteJournal
from host.store.memory import SqliteMemory
from host.store.regulars import SqliteRegulars
from host.testing.speaker import FakeSpeaker

UPTIME_SECONDS = 4096.0  # A monotonic clock starts anywhere.
NAMES = ("Ann", "Ben", "Cat", "Dev", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou")
MOST_MOVES = 2000
MOVES_PER_TIMER = len(NAMES)  # Enough for an answer from every seat.
IN_MEMORY = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None  # Every move is synced to disk.

Event = dict[str, Any]


@cache
def all_cards() -> Cards:
    return built_in_cards(load_games(Config()))


def numbered_cards(card_type: CardType, count: int, rating: Rating = "green") -> Cards:
    return tuple(Card(card_type, f"{rating} {card_type} {n}", rating) for n in range(count))


class Driver:
    """A table of guests for a test.

    >>> table = Driver("two-some", players=["Ann", "Ben", "Cat", "Dev"])
    >>> table.play_until("reveal").view().waiting_for
    ('Ann', 'Ben')
    >>> said = table.say("one of each", "we both said yellow")
    >>> table.points
    [2, 0]

    Guests may use phones, and the power may fail:

    >>> said = table.join("Ann").pick("Ann", "blue")
    >>> said = table.restart()
    >>> table.ask("Ann").chosen
    'blue'

    `game` is an installed game's name, or None to start in the lobby. `others` are further games,
    which need not be installed. Any other keyword is one of the session's `Options`. Sentences
    are read on words alone, unless `settings` name a `folders.models` that has the encoder.
    """

    def __init__(
        self,
        game: str | None = None,
        players: int | Sequence[str] = 4,
        *,
        way: str | None = None,
        rating: Rating | None = None,
        seed: object = 1,
        cards: Cards | None = None,
        settings: Sequence[str] = (),
        microphone: bool = False,
        data: Path | None = None,
        others: Sequence[PartyGame[Any]] = (),
        **options: Any,
    ) -> None:
        self._stores: list[SqliteJournal | SqliteMemory | SqliteRegulars] = []
        self._scratch = None if data else tempfile.TemporaryDirectory(dir=IN_MEMORY)
        self.data = Path(self._scratch.name if self._scratch else data or "")
        config = load_config(Path(os.devnull), settings)
        offered = {**load_games(config).offered, **{other.name: other for other in others}}
        self.games = Games(Lobby(offered, config.party.max_rating), offered)
        self.names = NAMES[:players] if isinstance(players, int) else tuple(players)
        self.events: list[Event] = []
        self.hints: list[str] = []
        self.now, self.phones = UPTIME_SECONDS, set[str]()
        self.speaker = FakeSpeaker() if microphone else None
        self._moves_under = Counter[tuple[int, str, str]]()  # The moves made under each timer.
        self._cards = all_cards() if cards is None else cards
        encoder = encoder_in(config.models_folder) if config.folders.models else None
        self._options = Options(
            seed=str(seed),
            wake_phrases=config.speech.wake_phrases,
            plan=Plan(Table.of(self.names), game, way, rating),
            settings=config.party,
            **{"safety_net": False, "encoder": encoder, **options},
        )
        self._start(self._options)

    def __del__(self) -> None:
        self.close()

    def close(self) -> None:
        for store in self._stores:
            store.close()
        if self._scratch:
            self._scratch.cleanup()

    def restart(self) -> str:
        """Cuts the power and starts with `--resume`. Phones have to show up again."""
        before, self.phones = len(self.events), set()
        for store in self._stores:
            store.close()
        self._start(replace(self._options, plan=Plan(), resume=True))
        return self.said(before)

    def send(self, event: Input) -> str:
        """Gives the session any input, and returns what the host said in reply."""
        before = len(self.events)
        self.session.handle(event, self.now)
        self.finish_speaking()
        return self.said(before)

    def say(self, *phrases: str) -> str:
        """Types each line in turn, and returns all that the host said in reply."""
        return " ".join(self.send(Typed(phrase)) for phrase in phrases)

    def wait(self, seconds: float) -> str:
        """Lets time pass, and returns what the host said meanwhile."""
        before, end = len(self.events), self.now + seconds
        while (deadline := self.session.next_deadline) is not None and deadline <= end:
            self.now = max(self.now, deadline)
            self.send(Tick())
        self.now = max(self.now, end)
        self.send(Tick())
        return self.said(before)

    def finish_speaking(self) -> None:
        while self.speaker and not self.speaker.hold and not self.parts.narration.idle:
            if self.speaker.queue:
                self.finish_cue()
            else:
                self.now = max(self.now, self.session.next_deadline or self.now)
                self.session.handle(Tick(), self.now)

    def finish_cue(self) -> None:
        assert self.speaker, "only a table with a microphone has cues"
        cue = self.speaker.queue.pop(0)
        self.speaker.played.append(cue)
        self.session.handle(CueStarted(cue.id), self.now)
        self.session.handle(CueEnded(cue.id), self.now)

    def join(self, *names: str) -> Self:
        """Each of these players claims their seat, or a new one, on a phone."""
        for name in names:
            self.send(Claim(name, f"token of {name}"))
            self.phones.add(name)
            self.send(Presence(frozenset(self.phones)))
        return self

    def drop(self, name: str) -> str:
        self.phones.discard(name)
        return self.send(Presence(frozenset(self.phones)))

    def ask(self, name: str, kind: str | None = None) -> AskView | None:
        """The first ask on that player's phone, or the one of that kind, even if it is standing."""
        view = self.view(name)
        asks = (*view.asks, *view.standing) if kind else view.asks
        return next((ask for ask in asks if kind in (None, ask.kind)), None)

    def pick(self, name: str, choice: str | int = 0, kind: str | None = None) -> str:
        """Taps the choice with that id, or at that place, on the player's phone."""
        ask = self.ask(name, kind)
        assert ask, f"{name} has no {kind or 'open'} ask"
        chosen = ask.choices[choice].id if isinstance(choice, int) else choice
        return self.send(Pick(name, ask.id, chosen))

    def advance(self, rng: Random | None = None) -> str:
        """Gives one answer that the game is waiting for: the first choice, or a random one.

        Answers take no time, so after a dozen against one timer it lets that timer run out.
        """
        if spent := self._spent_timer():
            return self.wait(spent.seconds)
        choose: Any = rng.choice if rng else lambda choices: choices[0]
        for name in self.view().waiting_for:
            ask = self.ask(name)
            if name in self.phones and ask and not ask.optional:
                return self.pick(name, choose(ask.choices).id)
        lapses = (ask_now := self.parts.modes.spoken) and ask_now.default
        if (spoken := self.listening) and (lapses or not spoken["optional"]):
            taught = [c for c in spoken["choices"] if c["taught"]] or spoken["choices"]
            return self.say(
                choose([choice["phrases"] for choice in taught if choice["phrases"]])[0]
            )
        step, timers = self.parts.history.step, self.prompt.timers
        said = self.say(f"{self._options.wake_phrases[-1]}, next")
        if timers and self.parts.history.step is step:  # This game's timers can't be hurried.
            said += self.wait(min(timer.seconds for timer in timers))
        return said

    def play_until(self, step: str = "over", rng: Random | None = None) -> Self:
        """Answers until the game reaches that step. "over" is the end of any game."""
        for _ in range(MOST_MOVES):
            view = self.view()
            if view.step == step or (step == "over" and view.winners is not None):
                return self
            self.advance(rng)
        raise AssertionError(f"The game never reached '{step}'. {self.situation}")

    def view(self, name: str | None = None) -> View:
        return self.session.view(name, self.now)

    def said(self, since: int = 0) -> str:
        return " ".join(event["text"] for event in self.events[since:] if event["event"] == "say")

    def reported(self, kind: str) -> list[Event]:
        return [event for event in self.events if event["event"] == kind]

    @property
    def listening(self) -> Event | None:
        """The ask that the host last listened for, if it is still open."""
        last = next((e["ask"] for e in reversed(self.events) if e["event"] == "listen"), None)
        open_id = self.parts.modes.id_of(self.parts.modes.spoken)
        return last if last and last["id"] == open_id else None

    @property
    def situation(self) -> str:
        """Where the game stands, for the message of a failed test."""
        prompt, said = self.prompt, self.said(-6)
        asks = [(ask.kind, ask.who) for ask in self.parts.modes.asks]
        return f"Step: {prompt.step}. Asks: {asks}. Timers: {prompt.timers}. Last said: {said}"

    @property
    def points(self) -> list[int]:
        return [score.points for score in self.view().scores]

    @property
    def board(self) -> list[str]:
        return [item.text for item in self.view().board]

    @property
    def state(self) -> Any:
        return self.parts.history.state

    @property
    def prompt(self) -> Prompt:
        return self.parts.history.prompt

    @property
    def parts(self) -> SessionWiring:
        """The session's insides, which may change from one release to the next."""
        return self.session._parts

    def _spent_timer(self) -> Timer | None:
        for timer in () if self.parts.modes.holds_the_game else self.prompt.timers:
            key = self.parts.history.step.number, timer.name, timer.key
            self._moves_under[key] += 1
            if self._moves_under[key] > MOVES_PER_TIMER and timer.lull_after is None:
                return timer
        return None

    def _start(self, options: Options) -> None:
        self.journal, self.memory = SqliteJournal(self.data), SqliteMemory(self.data)
        self.regulars = SqliteRegulars(self.data)
        self._stores = [self.journal, self.memory, self.regulars]
        self.ports = Ports(self.journal, self.memory, self.events.append, self.hints.append)
        self.ports.speech = self.ports.voice = self.speaker
        self.ports.regulars = self.regulars
        if self.speaker:
            self.speaker.hush()
        self.session = Session(self.games, self._cards, options, self.ports)
        self.session.start(Devices(True, True) if self.speaker else Devices(), self.now)
        self.finish_speaking()
