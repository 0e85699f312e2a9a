"""Four guests who say everything once. What the host misses is then typed, to move the game on."""

import itertools
from typing import NamedTuple

from benchmarks.evening.room import Laid
from benchmarks.hearing import sounds
from benchmarks.sentences import spoken
from benchmarks.sentences.rows import SIDE_TALK, Row, id_of, outcome
from host.core.names import sound_alike
from host.session.state.modes import Mode
from host.speech.audio import span
from host.testing import NAMES

PLAYERS = NAMES[:4]
INTRODUCTIONS = ("{}.", "I'm {}.", "My name is {}.", "Hi, I'm {}.")
ASKED_IN_TALK = ("scores", "time-left", "challenge")
PATIENCE_SECONDS = 3.0  # A guest waits this long for the host.
EARLY_SECONDS = 0.8  # An early answer begins this long before the question is over.


class Share:
    """The share of the answers that are of each kind."""

    KEYWORD, EARLY, ECHOED, SIDE_TALK = 0.4, 0.2, 0.1, 0.2


class Said(NamedTuple):
    row: Row
    laid: Laid
    result: str


class Guests:
    def __init__(self, room, rows, wishes):
        """`wishes` has the answer for each kind of ask that is not left to chance."""
        self._room, self._table, self._rng = room, room.table, room.rng
        self._rows, self._wishes = rows, wishes
        self._chatter = itertools.cycle(sounds.chatter("report"))
        self._requests, self._round, self._seen = [], None, len(room.table.events)
        self.said, self.talk, self.uncalled_for = [], [], []

    def play_the_game(self):
        room, parts = self._room, self._table.parts
        number, early = parts.history.step.number, False
        while not (parts.history.over and parts.history.step.number != number):
            ask, idle = parts.modes.spoken, parts.narration.idle
            closing = not parts.narration.upcoming and parts.narration.holds("call")
            if parts.modes.mode in (Mode.PAUSED, Mode.ASIDE) and idle:  # Nobody asked for that.
                self._type("resume" if parts.modes.paused else ask.choices[-1].phrases[0])
            elif parts.modes.mode is Mode.TALKING and idle:
                self._converse()
            elif ask and (
                idle or (early and closing and room.free_at - room.now < span(EARLY_SECONDS))
            ):
                self._answer(ask, self._rng.uniform(0.3, 1.2) * idle)
                early = self._rng.random() < Share.EARLY
            else:
                room.step()
        while not parts.narration.idle:
            room.step()

    def _answer(self, ask, delay):
        history, token = self._table.parts.history, self._table.speaker.expecting.token
        row, typed = self._row_for(ask)
        if ask.kind == "ready":
            delay += self._rng.uniform(2, 5)
        self._say(row, delay, typed)
        if self._table.speaker.expecting.token == token:
            self._type(typed)
        elif self.said[-1].result != "right" and history.in_lobby:  # It would spoil the rest.
            self._type("undo")
            self._type(typed)

    def _row_for(self, ask):
        """Returns what to say, and the keyword for it."""
        if ask.takes_name:
            name = PLAYERS[len(self._table.state.table.players)]
            return Row(ask.kind, self._pick(INTRODUCTIONS).format(name), name), name
        offered = [c for c in ask.choices if c.phrases and c.taught and not (c.reply or c.confirm)]
        wished = [c for c in ask.choices if c.id == self._wishes.get(ask.kind)]
        choice = self._pick(wished or offered[:2])
        keyword, id = choice.phrases[0], self._as_labelled(choice.id)
        fitting = [r for r in self._rows if r.moment == ask.kind and outcome(r, [id]) == "right"]
        if fitting and self._rng.random() > Share.KEYWORD:
            return self._pick(fitting), keyword
        return Row(ask.kind, f"{keyword.capitalize()}.", id), keyword

    def _converse(self):
        if self._round != (number := self._table.prompt.round):
            asked = [r for r in self._rows if r.moment == "talk" and r.means in ASKED_IN_TALK]
            actions = [r for r in self._rows if r.moment == "talk" and ">" in r.means]
            self._round, self._requests = number, [self._pick(asked), self._pick(actions)]
        if self._requests and self._table.view().step == "talk" and self._rng.random() < 0.4:
            self._say(self._requests.pop(), self._rng.uniform(0.3, 1.0))
            return
        self.talk.append(self._room.speak(self._remark(), 0, self._rng.uniform(-6, 0)))
        self._room.run_until(self.talk[-1].end + span(self._rng.exponential(0.9)))

    def _say(self, row, delay, keyword=""):
        room, rng = self._room, self._rng
        laid = room.speak(spoken.piper(row.line, rng), delay, rng.uniform(-3, 3))
        over = (laid.end - room.now) / span(1)
        if keyword and row.moment != "name" and rng.random() < Share.ECHOED:
            room.speak(spoken.piper(f"{keyword.capitalize()}.", rng), max(delay, over - 0.4), -4)
        elif rng.random() < Share.SIDE_TALK:
            self.talk.append(room.speak(self._remark(), over + rng.uniform(0.1, 0.6), -6))
        room.run_until(laid.start)
        self.uncalled_for += self._heard()
        room.run_until(laid.end + span(1.0))
        heard = self._heard()[-1:]  # A second thought replaces the first.
        while not heard and room.now < laid.end + span(PATIENCE_SECONDS):
            room.step()
            heard = self._heard()
        self.said.append(Said(row, laid, outcome(row, [*map(self._as_labelled, heard)])))

    def _remark(self):
        if self._rng.random() < 0.5:
            return sounds.trimmed(next(self._chatter))
        remarks = [row for row in self._rows if row.means == SIDE_TALK]
        return spoken.piper(self._pick(remarks).said, self._rng)

    def _type(self, line):
        self.uncalled_for += self._heard()
        self._table.say(line)
        self._heard()

    def _heard(self):
        """Returns the ids that the host has taken since this was last called."""
        events, self._seen = self._table.events[self._seen :], len(self._table.events)
        return [id_of(e) for e in events if e["event"] == "heard" and {"control", "choice"} & {*e}]

    def _as_labelled(self, id):
        """The host may have written Ann as Anne."""
        return next((name for name in PLAYERS if sound_alike(name, id.split(":")[-1])), id)

    def _pick(self, options):
        return options[self._rng.integers(len(options))]
