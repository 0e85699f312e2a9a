"""Where the party stands: the game, what is being said, and the one question in the air.

What the host says is derived. Callers change the game or queue some news, and `narrate` then reads
and calls whatever the prompt holds that the table has not yet heard.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import msgspec

from host.core.lines import Line, Lines, Phrasebook
from host.core.moves import Answer, Move, Reached
from host.core.prompts import Ask, Plan, Prompt
from host.core.requests import Presence
from host.core.sound import Cue, Devices, Room
from host.core.table import Reach, Table
from host.session.clocks import Clocks
from host.session.evening import GOODNIGHT, Evening, Games, Step
from host.session.library import Library
from host.session.narration import Kind, Narration
from host.session.options import Options
from host.session.party import Party
from host.session.ports import Ports
from host.session.script import Script

line = Phrasebook("host")

SEASONED_AFTER = 3  # Rounds.
BUTTONS_TAUGHT = 4


@dataclass(frozen=True)
class Aside:
    """A question of the host's own, such as "stop the game?". The game waits for it."""

    ask: Ask
    then: Callable[[Answer], None]
    lapses: bool = True  # A misheard control must not hold up the party.
    vacating: str = ""  # Whose seat a name is being asked for.
    otherwise: Callable[[], None] | None = None  # What happens if it lapses, if anything does.


class Stage:
    def __init__(self, games: Games, library: Library, options: Options, ports: Ports) -> None:
        self.games, self.library, self.options, self.ports = games, library, options, ports
        self.narration = Narration(ports)
        self.presence = Presence()
        self.benched: frozenset[str] = frozenset()  # Called by voice until their device answers.
        self.devices, self.room = Devices(), Room()
        self.aside: Aside | None = None
        self.now = 0.0
        self.closing = False  # The process is to end once the host has finished speaking.
        self.unsaved = False
        self.calls = 0  # Counts each time that a question is put.
        self.just_ended = False
        self.take_up(self._new_party(), [])
        self.evening.open(Plan())  # Somewhere to stand until the session has started.

    def take_up(self, party: Party, steps: list[Step]) -> None:
        self.party = party
        self.evening = Evening(
            self.games, self.library, party, steps, encores=not self.options.once
        )
        self.clocks = Clocks(party.clocks, self.now)
        folders = {
            game.folder.name: game.folder
            for game in (self.games.lobby, *self.games.offered.values())
        }
        folders["host"] = Path(__file__).parent
        self.script = Script(folders, self.options.wake_phrases[0], party.seed)
        self._read: tuple[int, str] | None = None
        self._called: int | None = None
        self._cut_off: list[Cue] = []

    def new_party(self, plan: Plan) -> None:
        """Seats, name clips and tonight's cards go. Ask numbers go on."""
        asks_made, tonight = self.party.asks_made, self.party.tonight
        self.take_up(self._new_party(), [])
        self.party.asks_made, self.aside, self.unsaved = asks_made, None, True
        plan = msgspec.structs.replace(plan, table=Table(plan.table.players, self.reach))
        start = self.evening.launch if plan.game and plan.table.players else self.evening.open
        self.say(*start(plan), kind="news")
        if tonight:
            self.ports.memory.forget("heard", tonight)
        if self.ports.speech:
            self.ports.speech.forget_clips()

    def end_party(self) -> None:
        self.new_party(Plan(asleep=True))
        self.closing = self.options.once
        self.say(line("goodbye" if self.closing or not self.reach.voice else "goodnight"))

    @property
    def prompt(self) -> Prompt:
        return self.evening.prompt

    @property
    def reach(self) -> Reach:
        phones, buttons = self.presence.phones - self.benched, self.presence.buttons - self.benched
        return Reach(self.options.voice, bool(self.devices.microphone), phones, buttons)

    @property
    def table(self) -> Table:
        return self.evening.state.table

    @property
    def asks(self) -> dict[int, Ask]:
        """Every open ask, by its number."""
        asks = [*([self.aside.ask] if self.aside else []), *self.prompt.asks]
        keys = [f"{self.evening.step.number}:{ask.key}" for ask in asks]
        return dict(zip(self.party.number_asks(keys), asks, strict=True))

    @property
    def spoken(self) -> tuple[int, Ask] | None:
        wanted = self.aside.ask if self.aside else None if self.party.paused else self.prompt.spoken
        return next(((number, ask) for number, ask in self.asks.items() if ask is wanted), None)

    @property
    def in_conversation(self) -> bool:
        return self.prompt.conversation and not self.aside

    def cues(
        self, lines: Iterable[Line], said: dict[str, int] | None = None, round_number: int = 0
    ) -> list[Cue]:
        said = self.party.said if said is None else said
        brief, seasoned = self.party.brief, (round_number or self.prompt.round) > SEASONED_AFTER
        return [
            cue
            for each in lines
            for cue in self.script.cues(each, self.table, said, brief=brief, seasoned=seasoned)
        ]

    def say(self, *lines: Line, kind: Kind = "reply") -> None:
        if cues := self.cues(lines):
            self.narration.drop("call")
            self.narration.add(kind, cues)
            self.call_again()

    def call_again(self) -> None:
        self._called = None

    def interrupt(self) -> None:
        """Stops talking. News, a reading or a call that was cut short is taken up afterwards."""
        self._cut_off += self.narration.unfinished("news")
        if self.narration.holds("reading"):
            self._read = None
        if not self.narration.idle:
            self.call_again()
        self.narration.drop("news", "reply", "reading", "call")

    def forget_news(self) -> None:
        self._cut_off = []

    @property
    def has_read(self) -> bool:
        return self._read == (self.evening.step.number, self.prompt.key)

    def count_as_read(self) -> None:
        self._read = self.evening.step.number, self.prompt.key

    def recap(self) -> None:
        if self.prompt.recap is None or not self.has_read:
            self._read = None
        else:
            self.say(*self.prompt.recap)
        self.call_again()

    def narrate(self) -> None:
        held = self.aside or self.party.paused
        if self._cut_off and not held:
            self.narration.add("news", self._cut_off)
            self.forget_news()
        if not self.has_read and not held:
            self.narration.drop("reading", "call")
            self.narration.add("reading", self.cues(self.prompt.lines))
            self.count_as_read()
            self.call_again()
        if self.just_ended and self.prompt.winners is not None:
            self._report_end()
        number, ask = self.spoken or (0, None)
        if number != self._called:
            self._called, self.calls = number, self.calls + 1
            self.narration.drop("call")
            self.narration.add("call", self._call(ask) if ask else [])

    def call_with(self, *lines: Line) -> None:
        """Asks again in other words."""
        self.narration.drop("call")
        self.narration.add("call", self.cues(lines) + self._chime())
        self._called, self.calls = self.spoken[0] if self.spoken else 0, self.calls + 1

    def play(self, move: Move, *, undoable: bool = False) -> bool:
        before = self.evening.step.number, self.prompt
        news = self.evening.play(move, undoable=undoable)
        if news is not None:
            self._moved(before, news)
        return news is not None

    def play_for_good(self, move: Move) -> None:
        self.evening.backdate(move)
        self.play(move)

    def answer(self, answer: Answer) -> None:
        aside = self.aside
        if aside and answer.ask is aside.ask:
            self.aside = None
            self.party.ask_numbers.pop(f"{self.evening.step.number}:{aside.ask.key}", None)
            aside.then(answer)
        elif answer.ask.kind == "again" and answer.choice == GOODNIGHT.id:
            self.end_party()
        else:
            self.play(answer, undoable=True)

    def sync_reach(self) -> None:
        asking_to_resume = self.aside and not self.aside.lapses
        if self.table.reach != self.reach and not asking_to_resume:
            self.play(Reached(self.reach))

    def save(self) -> None:
        self.unsaved = False
        if self.ports.journal.save(msgspec.json.encode(self.party), *self.evening.unsaved()):
            self.evening.mark_saved()

    def _moved(self, before: tuple[int, Prompt], news: Lines) -> None:
        (number, was), prompt = before, self.prompt
        self.unsaved = True
        if not self.has_read:
            self.narration.drop("reading", "call")
        self.say(*news, kind="news")
        if number == self.evening.step.number and prompt.rounds_scored > was.rounds_scored:
            scores = msgspec.to_builtins(prompt.scores)
            self.narration.report(
                {"event": "scores", "round": prompt.rounds_scored, "scores": scores}
            )
        if prompt.winners is not None and was.winners is None:
            self.just_ended, self.party.paused, self.aside = True, False, None

    def _report_end(self) -> None:
        prompt, self.just_ended, self.closing = self.prompt, False, self.options.once
        result = {"winners": prompt.winners, "scores": prompt.scores, **prompt.tallies}
        self.narration.report({"event": "over", **msgspec.to_builtins(result)})

    def _call(self, ask: Ask) -> list[Cue]:
        lines = list(ask.call or ())
        deaf = not self.reach.voice or self.devices.microphone is False
        if lines and deaf and self.reach.buttons.intersection(ask.who):
            offered = enumerate(ask.choices[:BUTTONS_TAUGHT], 1)
            buttons = tuple(line("button", number=n, label=c.label) for n, c in offered if c.label)
            lines.append(line("buttons", buttons=buttons))
        return self.cues(lines) + ([] if ask.optional else self._chime())

    def _chime(self) -> list[Cue]:
        return [Cue(0, chime="listen")] if self.devices.microphone is not None else []

    def _new_party(self) -> Party:
        return Party(self.options.seed, brief=self.options.settings.brief)
