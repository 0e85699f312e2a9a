"""The host doesn't nag: it asks once more, then gives the options and another way, and waits."""

from host.core.lines import Phrasebook
from host.core.moves import Nudged
from host.session.dialogue.steering import Steering
from host.session.moves.runner import Runner
from host.session.parts import Parts
from host.session.state.modes import Mode

line = Phrasebook("host")

TALK_LIMIT = 20.0  # How long a nudge waits for a lull.
READING_TIME = 3  # Seats on devices have cards to read, so they get this many times as long.


class Nudges:
    def __init__(self, parts: Parts, runner: Runner, steering: Steering) -> None:
        self._parts, self._runner, self._steering = parts, runner, steering
        self._waiting_on: list[int] = []
        self._given = 0
        self._since: float | None = None

    def follow(self) -> None:
        parts, modes = self._parts, self._parts.modes
        required = [modes.spoken] if self._aloud else [a for a in modes.asks if not a.optional]
        waiting_on = [parts.asks.number_of(ask) for ask in required]
        if waiting_on != self._waiting_on:
            self._waiting_on, self._given, self._since = waiting_on, 0, None
        held = modes.mode in (Mode.PAUSED, Mode.WAITING) or (
            bool(parts.history.prompt.timers) and not modes.holds_the_game
        )
        if not waiting_on or not parts.narration.idle or held:
            self._since = None
        elif self._since is None:
            self._since = parts.now

    @property
    def deadline(self) -> float | None:
        parts, mode = self._parts, self._parts.modes.mode
        seconds = parts.options.settings.nudge_seconds
        allowed = 2 if mode is Mode.ASIDE or (self._aloud and mode is not Mode.OVER) else 1
        if self._since is None or not seconds or self._given >= allowed:
            return None
        wait = seconds * (self._given + 1 if self._aloud else READING_TIME)
        return self._since + wait + (TALK_LIMIT if parts.seats.room.talking else 0)

    def give(self) -> bool:
        """False if none is due."""
        parts, question, prompt = (
            self._parts,
            self._parts.modes.question,
            self._parts.history.prompt,
        )
        if self.deadline is None or self.deadline > parts.now:
            return False
        self._given, self._since = self._given + 1, None
        skippable = prompt.skippable and not question
        if self._given == 2 and question and question.mode is Mode.ASIDE:
            parts.modes.drop_question()  # A misheard control must not hold up the party.
            (question.otherwise or (lambda: parts.announcer.say(line("as_you_were"))))()
        elif self._given == 2:
            way_out = "or_phone" if parts.ports.invitation else "no_hurry"
            another_way = line(f"{way_out}_or_skip" if skippable else way_out)
            parts.announcer.call_with(*self._steering.options(), another_way)
        elif self._aloud:
            parts.announcer.call_again()
        elif not parts.modes.spoken:
            parts.announcer.say(line("waiting_for", prompt.waiting_for))
            if parts.seats.reach.voice:
                parts.announcer.say(line("without_them"))
        if skippable:
            self._runner.play(Nudged())
        return True

    @property
    def _aloud(self) -> bool:
        ask = self._parts.modes.spoken
        return bool(ask and not ask.optional and self._parts.seats.reach.voice)
