"""The table decides how long things last: a timer, a round, a game and the evening."""

from dataclasses import dataclass

from host.core.controls import Control
from host.core.lines import Line
from host.core.moves import Finished, Paced, Signal
from host.session.dialogue.cues import mentions
from host.session.language.quantities import rounds_in, seconds_in, total_in
from host.session.moves.runner import Parties, Runner
from host.session.output.announcer import Announcer
from host.session.state import Clocks, History, Mode, Modes, TimeLimit
from host.session.state.steps import TIME_LIMIT
from host.session.wording import line

MOST_ADDED_SECONDS = 30 * 60
USUAL_CUT_SECONDS = 60  # "Less time" takes off this much, if no length is named.
PACES = (
    *("shorter-rounds", "longer-rounds", "round-length"),
    *("fewer-rounds", "extra-rounds", "rounds-in-all", "rounds-to-go"),
)


@dataclass
class Lengths:
    _history: History
    _modes: Modes
    _clocks: Clocks
    _limit: TimeLimit
    _announcer: Announcer
    _runner: Runner
    _parties: Parties

    def more_time(self, said: str) -> None:
        if (seconds := seconds_in(said) or 0) > MOST_ADDED_SECONDS:
            self._announcer.say(line("too_much_time", seconds=MOST_ADDED_SECONDS))
        elif not self._runner.play(Signal(Control.MORE_TIME, seconds=seconds), undoable=True):
            self._move_the_clock(seconds)

    def less_time(self, said: str) -> None:
        self._move_the_clock(-(seconds_in(said) or USUAL_CUT_SECONDS))

    def pace(self, request: str, said: str) -> None:
        """Grants "length" or one of the `PACES`, or says why not."""
        move = _paced(request, said, self._history.prompt.rounds_played)
        if move and self._runner.play(move, undoable=True):
            return
        if request == "length":
            self._announcer.reply(self._totals())
        else:
            self._decline("cannot_pace" if move else "how_many")

    def last_round(self, said: str) -> None:
        """Once the table is talking a question over, "one more" means another after it."""
        prompt = self._history.prompt
        another = mentions(said, "one_more") and prompt.conversation and prompt.round
        if another and self._runner.play(Paced(rounds=prompt.round + 1), undoable=True):
            return
        if not self._call_the_last_round():
            is_last = prompt.round >= prompt.rounds > 0
            self._decline("is_the_last_round" if is_last else "no_last_round")

    def set_the_limit(self, said: str) -> None:
        history = self._history
        if not (seconds := seconds_in(said)):
            self._announcer.reply(line("how_many_minutes"))
            return
        self._limit.set(seconds)
        self._announcer.reply(line("time_limit", seconds=seconds))
        if history.playing and self._limit.take_unfitted(history.step.number):
            depth = history.depth
            self._runner.play(Paced(within_seconds=seconds), undoable=True)
            if history.depth == depth:  # The game is as it was, but undo must find this.
                self._runner.mark(TIME_LIMIT)

    def lift_the_limit(self) -> None:
        self._limit.lift()
        self._announcer.reply(line("no_time_limit"))

    @property
    def deadline(self) -> float | None:
        return self._limit.deadline

    def act_on_time(self) -> bool:
        history, limit = self._history, self._limit
        playing = history.playing and self._modes.mode is not Mode.OFFERING
        if playing and limit.take_unfitted(history.step.number):
            self._runner.play(Paced(within_seconds=limit.seconds_left or 0))
            return True
        due = limit.take_due()
        if playing and due == "warning":
            self._announcer.say(line("nearly_time"))
            self._call_the_last_round()
        elif playing and due == "end":
            self._announcer.say(line("out_of_time"))
            if not self._runner.play(Finished(), undoable=True):
                self._parties.end()
        return due is not None

    def _move_the_clock(self, seconds: int) -> None:
        """Zero seconds stands for the timer's usual extension."""
        if moved := round(self._clocks.extend(seconds)):
            self._runner.mark(Control.MORE_TIME.value, seconds=moved)
        key = "more_time" if moved > 0 else "less_time" if moved else "no_clock"
        self._announcer.say(line(key, seconds=abs(moved)))

    def _call_the_last_round(self) -> bool:
        can_end = hasattr(self._history.game, "last_round")
        return can_end and self._runner.play(Signal(Control.LAST_ROUND), undoable=True)

    def _decline(self, key: str) -> None:
        history = self._history
        key = "no_game_yet" if history.in_lobby else "game_is_over" if history.over else key
        self._announcer.reply(line(key))

    def _totals(self) -> Line:
        """Tells the totals that this game may be played to, or in the lobby any game."""
        history = self._history
        names = history.games.offered if history.in_lobby else [history.step.game]
        totals = [n for name in names if (spec := history.games.spec(name)) for n in spec.lengths]
        if not totals:
            return line("no_lengths")
        return line("lengths", least=min(totals), most=max(totals))


def _paced(request: str, said: str, rounds_played: int) -> Paced | None:
    """Returns None if the request takes a number, and none was said."""
    rounds = rounds_in(said)
    match request:
        case "length" if total := total_in(said):
            return Paced(total=total)
        case "round-length" if seconds := seconds_in(said):
            return Paced(round_seconds=seconds)
        case "shorter-rounds" | "longer-rounds":
            return Paced(longer=1 if request == "longer-rounds" else -1)
        case "fewer-rounds" | "extra-rounds":
            return Paced(more_rounds=(rounds or 1) * (1 if request == "extra-rounds" else -1))
        case "rounds-in-all" if rounds:
            return Paced(rounds=rounds)
        case "rounds-to-go" if rounds:
            return Paced(rounds=rounds_played + rounds)
    return None
