"""Decides what the host says next.

Speech is derived. Callers change the game or queue a reply, and `follow` then reads and calls
whatever the prompt holds that the table has not yet heard. That is all that repeat, undo and resume
need.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from host.core.lines import Line, Lines
from host.core.names import sound_alike
from host.core.prompts import Ask, Prompt
from host.core.sound import Chime, Cue, Room
from host.core.table import Player
from host.core.text import sayable
from host.core.views import Score
from host.session.output.narration import Kind, Narration, Saying
from host.session.output.pacing import Pacing
from host.session.output.script import Script
from host.session.state import Clocks, History, Modes, Party, Seats
from host.session.state.standings import ranked
from host.session.wording import line

SEASONED_AFTER_ROUNDS = 3
BUTTONS_TAUGHT = 4


class Bookmark(NamedTuple):
    """Where a reading was cut short."""

    prompt: tuple[int, str] | None
    lines: Lines
    rest: list[Saying]


@dataclass
class Announcer:
    _history: History
    _modes: Modes
    _seats: Seats
    _clocks: Clocks
    _script: Script
    _narration: Narration
    _pacing: Pacing
    calls: int = 0  # How many times a question has been put.

    def restore(self, party: Party) -> None:
        self._script.seed = party.seed
        self._said, self.brief = dict(party.said), party.brief
        self._read: tuple[int, str] | None = None  # The prompt whose lines have been read.
        self._called: tuple[int, str] | None = None  # The ask that has been put.
        self._cut_off: list[Saying] = []
        self._bookmark: Bookmark | None = None
        self._ending_told = False
        self._pacing.release()

    def save(self, party: Party) -> Party:
        return replace(party, said=self.said, brief=self.brief)

    @property
    def said(self) -> dict[str, int]:
        """A copy of how often each line has been said."""
        return dict(self._said)

    @property
    def speaking(self) -> bool:
        return not self._narration.idle

    def say(self, *lines: Line, kind: Kind = "reply") -> None:
        if sayings := self._sayings(lines, self._said):
            self._narration.drop("call")
            self._narration.add(kind, sayings)
            self.call_again()

    def reply(self, *lines: Line) -> None:
        """Answers a guest's question, with the clock stopped."""
        self.say(*lines)
        self._clocks.wait_for_the_reply()

    def acknowledge(self) -> None:
        """Stops talking, and shows that the wake phrase was heard."""
        self.interrupt()
        if self._narration.audible:
            self.chime("listen", "call")
        else:
            self.say(line("listening"))

    def chime(self, chime: Chime, kind: Kind) -> None:
        self._narration.add(kind, [Saying(Cue(0, chime=chime))])

    def tell_move(self, game_number: int, was: Prompt, news: Lines) -> None:
        """Tells what came of a move. `was` is the prompt at which it was made."""
        prompt = self._history.prompt
        if not self._has_read:
            self._narration.drop("reading", "call")
        self.say(*news, kind="news")
        if game_number != self._history.step.number:
            self._pacing.release()
            return
        if self._seats.devices.speaker:
            self._pacing.moved(was, prompt)
        if prompt.rounds_scored > was.rounds_scored:
            self.report_scores()

    def report_scores(self) -> None:
        prompt = self._history.prompt
        scores = msgspec.to_builtins(prompt.scores)
        self._narration.report({"event": "scores", "round": prompt.rounds_scored, "scores": scores})

    def call_again(self) -> None:
        self._called = None

    def count_as_called(self) -> None:
        """Keeps the question from being put again, since the table knows it."""
        self._called, self.calls = self._ask_key, self.calls + 1

    def call_with(self, *lines: Line) -> None:
        """Asks again in other words, or with none, only chimes."""
        self._narration.drop("call")
        self._narration.add("call", self._sayings(lines, self._said) + self._listening_chime())
        self.count_as_called()

    def interrupt(self) -> None:
        """Stops talking. News, a reading or a call that was cut short is taken up afterwards."""
        self._cut_off += self._narration.unfinished("news")
        if rest := self._narration.unfinished("reading"):
            self._bookmark = Bookmark(self._read, self._history.prompt.lines, rest)
            self._read = None
        if self.speaking:
            self.call_again()
        self._narration.drop("news", "reply", "reading", "call")

    def start_over(self, apology: Line) -> None:
        """Drops all that was queued for a move that has failed."""
        self.interrupt()
        self.forget_news()
        self._narration.drop("report")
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
        """Queues what the table has not yet heard. `epilogue` comes after a game's ending."""
        prompt, held = self._history.prompt, self._modes.holds_the_game
        if self._cut_off and not held:
            self._narration.add("news", self._cut_off)
            self.forget_news()
        if not self._has_read and not held:
            self._narration.drop("reading", "call")
            self._narration.add("reading", self._unread(epilogue))
            self.count_as_read()
            self.call_again()
        if prompt.winners is not None and not self._ending_told:
            result = {"winners": prompt.winners, "scores": prompt.scores, **prompt.tallies}
            self._narration.report({"event": "over", **msgspec.to_builtins(result)})
        self._ending_told = prompt.winners is not None
        if self._ask_key != self._called:
            self.count_as_called()
            self._narration.drop("call")
            self._narration.add("call", self._call(ask) if (ask := self._modes.spoken) else [])

    def speak(self) -> None:
        """Starts the next passage, if it is due."""
        self._pacing.follow(self._history.step.number)
        self._narration.advance(self._clocks.now, self._room)
        building_up = self._history.over and self._narration.holds("reading")
        if not (self._cut_off or building_up or self._narration.holds("news")):
            self._pacing.release()

    @property
    def deadline(self) -> float | None:
        return self._narration.deadline(self._room)

    # Lines whose choice depends on the wording that there is, or on what the table has heard.

    def scores(self) -> Line:
        history, scores = self._history, ranked(self._history.prompt)
        if history.in_lobby or not scores:
            return (*self._script.known(history.own_line("no_scores")), line("no_scores"))[0]
        if not history.over:
            return line("scores", scores=scores)
        verdict = history.prompt.headline if len(scores) == 1 else None
        return verdict or line("final_scores", scores=scores)

    def scores_known_at(self, prompt: Prompt) -> set[tuple[Score, ...]]:
        """Screens may still be showing the scores from before that prompt."""
        return {prompt.scores, self._pacing.shown(prompt).scores}

    def offering_phones(self, key: str) -> Line:
        """The host's line, or its twin `KEY_no_phones` if it has one and no phone can join."""
        twin = line(f"{key}_no_phones")
        return twin if self._seats.reach.phones_off and self._script.has(twin) else line(key)

    def aliases(self, newcomers: Iterable[Player]) -> Lines:
        """Tells a newcomer their alias if the host can't say their name, or may mix it up."""
        names = self._history.table.names
        return tuple(
            line("your_alias" if sayable(p.name) else "unsayable", [p.name], alias=p.alias)
            for p in (newcomers if self._narration.audible else ())
            if not sayable(p.name) or any(sound_alike(p.name, n) for n in names if n != p.name)
        )

    def foresee(self, lines: Iterable[Line], round_number: int) -> list[Cue]:
        """The words that these lines would get, without counting them as said."""
        sayings = self._sayings(lines, self.said, round_number)
        return [each.cue for each in sayings if each.cue.parts]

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
            "brief": self.brief,
            "seasoned": (round_number or history.prompt.round) > SEASONED_AFTER_ROUNDS,
            "versed": bool(history.step.plan.holders),
        }
        return [
            Saying(cue, each.reveal if cue.parts else None)
            for each in lines
            for cue in self._script.cues(each, history.table, said, **manner)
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
