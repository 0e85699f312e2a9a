"""Decides what the host says next.

Speech is derived. Callers change the game or queue a reply, and `follow` then reads and calls
whatever the prompt holds that the table has not yet heard. That is all that repeat, undo and resume
need.
"""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from host.core.lines import Line, Lines, Phrasebook
from host.core.prompts import Ask, Prompt
from host.core.sound import Chime, Cue, Room
from host.session.options import Options
from host.session.output.narration import Kind, Narration, Saying
from host.session.output.pacing import Pacing
from host.session.output.script import Script
from host.session.ports import Ports
from host.session.state.history import History
from host.session.state.modes import Modes
from host.session.state.party import Party
from host.session.state.seats import Seats

line = Phrasebook("host")

SEASONED_AFTER = 3  # Rounds.
BUTTONS_TAUGHT = 4


class Bookmark(NamedTuple):
    """Where a reading was cut short."""

    prompt: tuple[int, str] | None
    lines: Lines
    rest: list[Saying]


class Announcer:
    def __init__(
        self, history: History, modes: Modes, seats: Seats, options: Options, ports: Ports
    ) -> None:
        self._history, self._modes, self._seats = history, modes, seats
        self._wake_phrase = options.wake_phrases[0]
        self.pacing = Pacing()
        self.narration = Narration(ports, self.pacing.started)
        self._calls = 0

    def restore(self, party: Party) -> None:
        self.script = Script(self._history.games.books, self._wake_phrase, party.seed)
        self._said, self._brief = dict(party.said), party.brief
        self._read: tuple[int, str] | None = None  # The prompt whose lines have been read.
        self._called: tuple[int, str] | None = None  # The ask that has been put.
        self._cut_off: list[Saying] = []
        self._bookmark: Bookmark | None = None
        self._ending_told = False
        self.pacing.release()

    @property
    def said(self) -> dict[str, int]:
        return dict(self._said)

    @property
    def brief(self) -> bool:
        return self._brief

    @property
    def calls(self) -> int:
        """Counts each time that a question is put."""
        return self._calls

    def be_brief(self) -> None:
        self._brief = True

    def say(self, *lines: Line, kind: Kind = "reply") -> None:
        if sayings := self._sayings(lines, self._said):
            self.narration.drop("call")
            self.narration.add(kind, sayings)
            self.call_again()

    def chime(self, chime: Chime, kind: Kind) -> None:
        self.narration.add(kind, [Saying(Cue(0, chime=chime))])

    def tell_move(self, game_number: int, was: Prompt, news: Lines) -> None:
        """What came of a move, from the prompt that it was made at."""
        prompt = self._history.prompt
        if not self._has_read:
            self.narration.drop("reading", "call")
        self.say(*news, kind="news")
        if game_number != self._history.step.number:
            self.pacing.release()
            return
        if self._seats.devices.speaker:
            self.pacing.moved(was, prompt)
        if prompt.rounds_scored > was.rounds_scored:
            self.report_scores()

    def report_scores(self) -> None:
        prompt = self._history.prompt
        scores = msgspec.to_builtins(prompt.scores)
        self.narration.report({"event": "scores", "round": prompt.rounds_scored, "scores": scores})

    def call_again(self) -> None:
        self._called = None

    def count_as_called(self) -> None:
        """The table knows the question, and has asked for time."""
        self._called, self._calls = self._ask_key, self._calls + 1

    def call_with(self, *lines: Line) -> None:
        """Asks again in other words."""
        self.narration.drop("call")
        self.narration.add("call", self._sayings(lines, self._said) + self._listening_chime())
        self.count_as_called()

    def interrupt(self) -> None:
        """Stops talking. News, a reading or a call that was cut short is taken up afterwards."""
        self._cut_off += self.narration.unfinished("news")
        if rest := self.narration.unfinished("reading"):
            self._bookmark = Bookmark(self._read, self._history.prompt.lines, rest)
            self._read = None
        if not self.narration.idle:
            self.call_again()
        self.narration.drop("news", "reply", "reading", "call")

    def start_over(self, apology: Line) -> None:
        """Drops all that was queued for a move that has failed."""
        self.interrupt()
        self.forget_news()
        self.narration.drop("report")
        self.say(apology)

    def forget_news(self) -> None:
        self._cut_off = []

    def count_as_read(self) -> None:
        self._read, self._bookmark = self._prompt_key, None

    def recap(self) -> None:
        recap, self._bookmark = self._history.prompt.recap, None
        if recap is None or not self._has_read:
            self._read = None
        else:
            self.say(*recap)
        self.call_again()

    def follow(self, epilogue: Lines) -> None:
        """`epilogue` comes after a game's ending."""
        prompt, held = self._history.prompt, self._modes.holds_the_game
        if self._cut_off and not held:
            self.narration.add("news", self._cut_off)
            self.forget_news()
        if not self._has_read and not held:
            self.narration.drop("reading", "call")
            self.narration.add("reading", self._unread(epilogue))
            self.count_as_read()
            self.call_again()
        if prompt.winners is not None and not self._ending_told:
            result = {"winners": prompt.winners, "scores": prompt.scores, **prompt.tallies}
            self.narration.report({"event": "over", **msgspec.to_builtins(result)})
        self._ending_told = prompt.winners is not None
        if self._ask_key != self._called:
            self._called, self._calls, ask = self._ask_key, self._calls + 1, self._modes.spoken
            self.narration.drop("call")
            self.narration.add("call", self._call(ask) if ask else [])

    def speak(self, now: float) -> None:
        """Starts the next passage, if it is due."""
        self.narration.advance(now, self._room)
        building_up = self._history.over and self.narration.holds("reading")
        if not (self._cut_off or building_up or self.narration.holds("news")):
            self.pacing.release()

    @property
    def deadline(self) -> float | None:
        return self.narration.deadline(self._room)

    def foresee(self, lines: Iterable[Line], round_number: int) -> list[Cue]:
        """The words that these lines would get, without counting them as said."""
        return [
            each.cue for each in self._sayings(lines, self.said, round_number) if each.cue.parts
        ]

    @property
    def _room(self) -> Room | None:
        return self._seats.room if self._seats.reach.microphone else None

    @property
    def _prompt_key(self) -> tuple[int, str]:
        return self._history.step.number, self._history.prompt.key

    @property
    def _has_read(self) -> bool:
        return self._read == self._prompt_key

    @property
    def _ask_key(self) -> tuple[int, str]:
        ask = self._modes.spoken
        return (self._history.step.number, ask.key) if ask else (0, "")

    def _unread(self, epilogue: Lines) -> list[Saying]:
        lines, mark = self._history.prompt.lines, self._bookmark
        if mark and (mark.prompt, mark.lines) == (self._prompt_key, lines):
            return mark.rest
        return self._sayings(lines + epilogue, self._said)

    def _sayings(
        self, lines: Iterable[Line], said: dict[str, int], round_number: int = 0
    ) -> list[Saying]:
        history = self._history
        manner = {
            "brief": self._brief,
            "seasoned": (round_number or history.prompt.round) > SEASONED_AFTER,
            "versed": bool(history.step.plan.holders),
        }
        return [
            Saying(cue, each.reveal if cue.parts else None)
            for each in lines
            for cue in self.script.cues(each, history.table, said, **manner)
        ]

    def _call(self, ask: Ask) -> list[Saying]:
        lines, reach = list(ask.call or ()), self._seats.reach
        deaf = not reach.voice or self._seats.devices.microphone is False
        if lines and deaf and reach.buttons.intersection(ask.who):
            offered = enumerate(ask.choices[:BUTTONS_TAUGHT], 1)
            buttons = tuple(
                line("button", number=n, label=c.label)
                for n, c in offered
                if c.label and not c.confirm
            )
            lines += [line("buttons", buttons=buttons)] if buttons else []
        return self._sayings(lines, self._said) + ([] if ask.optional else self._listening_chime())

    def _listening_chime(self) -> list[Saying]:
        wanted = self._seats.devices.microphone is not None
        return [Saying(Cue(0, chime="listen"))] if wanted else []
