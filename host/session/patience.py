"""The host doesn't nag: it asks once more, offers another way, and then waits."""

from host.core.lines import Phrasebook
from host.core.moves import Nudged
from host.session.controls import options_line
from host.session.stage import Stage

line = Phrasebook("host")

TALK_LIMIT = 20.0  # How long a nudge waits for a lull.
READING_TIME = 3  # Seats on devices have cards to read, so they get this many times as long.


class Patience:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._waiting_on: list[int] = []
        self._nudges = 0
        self._since: float | None = None

    def follow(self) -> None:
        stage = self._stage
        waiting_on = [number for number, ask in stage.asks.items() if not ask.optional]
        if self._aloud and stage.spoken:
            waiting_on = [stage.spoken[0]]
        if waiting_on != self._waiting_on:
            self._waiting_on, self._nudges, self._since = waiting_on, 0, None
        held = stage.party.paused or bool(stage.prompt.timers)
        if not waiting_on or not stage.narration.idle or (held and not stage.aside):
            self._since = None
        elif self._since is None:
            self._since = stage.now

    @property
    def deadline(self) -> float | None:
        stage, seconds = self._stage, self._stage.options.settings.nudge_seconds
        lapses = bool(stage.aside and stage.aside.lapses)
        allowed = 2 if lapses or (self._aloud and stage.prompt.winners is None) else 1
        if self._since is None or not seconds or self._nudges >= allowed:
            return None
        wait = seconds * (self._nudges + 1 if self._aloud else READING_TIME)
        return self._since + wait + (TALK_LIMIT if stage.room.talking else 0)

    def nudge(self) -> None:
        stage = self._stage
        self._nudges, self._since = self._nudges + 1, None
        if self._nudges == 2 and stage.aside and stage.aside.lapses:
            otherwise, stage.aside = stage.aside.otherwise, None
            if otherwise:
                otherwise()
                return  # The game has moved, so nobody has been nudged about what it asks now.
            stage.say(line("as_you_were"))
        elif self._nudges == 2:
            skippable = stage.prompt.skippable and not stage.aside
            stage.call_with(line("or_skip" if skippable else "or_phone"))
        elif self._aloud and stage.spoken:
            stage.call_with(options_line(stage.spoken[1]))
        elif not stage.spoken:
            stage.say(line("waiting_for", stage.prompt.waiting_for))
            if stage.reach.voice:
                stage.say(line("without_them"))
        if not stage.aside and stage.prompt.skippable:
            stage.play(Nudged())

    @property
    def _aloud(self) -> bool:
        spoken = self._stage.spoken
        return bool(spoken and not spoken[1].optional and self._stage.reach.voice)
