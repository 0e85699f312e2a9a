"""The controls that hold a game up or move it on: pause, resume, repeat, skip and next."""

from dataclasses import dataclass

from host.core.controls import Control
from host.core.moves import Answer, Nudged, Signal
from host.session.dialogue.questions import CARRY_ON
from host.session.language.quantities import seconds_in
from host.session.moves.runner import Runner
from host.session.output.announcer import Announcer
from host.session.state import History, Mode, Modes, Seats
from host.session.wording import line

# The clock stays stopped this long for a guest who is lost, unless they say that they are ready.
AFTER_REPEAT_SECONDS = 10
HANG_ON_SECONDS = 60
SHORTEST_BREAK_SECONDS = 120  # "One minute" is only a way to say "wait".


@dataclass
class Flow:
    _history: History
    _modes: Modes
    _seats: Seats
    _announcer: Announcer
    _runner: Runner

    def pause(self, said: str) -> None:
        if (seconds := seconds_in(said) or 0) >= SHORTEST_BREAK_SECONDS:
            self._modes.pause(seconds)
            self._announcer.say(line("on_a_break", seconds=seconds))
        else:
            self._modes.pause()
            self._announcer.say(line("paused" if self._seats.reach.voice else "paused_silently"))

    def resume(self) -> None:
        """Nobody remembers a card after a break. With no break, it was only a late "ready"."""
        modes, was_paused = self._modes, self._modes.paused
        modes.resume()
        if modes.mode is Mode.OFFERING and modes.spoken:
            self._runner.answer(Answer(modes.spoken, CARRY_ON.id))
            return
        self._announcer.say(line("resumed" if was_paused else "ready_too"))
        if was_paused and self._history.playing and self._history.prompt.cards:
            self._announcer.recap()

    def hang_on(self) -> None:
        self._modes.wait(HANG_ON_SECONDS)
        self._announcer.count_as_read()
        self._announcer.reply(line("take_your_time"))
        self._announcer.count_as_called()

    def repeat(self) -> None:
        if self._modes.holds_the_game:
            self._announcer.call_again()
        else:
            self._announcer.recap()
            self._modes.stop_the_clock(AFTER_REPEAT_SECONDS)

    def skip(self) -> None:
        prompt = self._history.prompt
        if self._runner.play(Signal(Control.SKIP), undoable=True):
            return
        if prompt.skippable and prompt.waiting_for:
            self._announcer.say(line("waiting_for", prompt.waiting_for), line("skip_again"))
            self._runner.play(Nudged())
        else:
            self._announcer.say(line("nothing_to_skip"))

    def skip_card(self) -> None:
        if not self._runner.play(Signal(Control.SKIP, card_only=True), undoable=True):
            self._announcer.say(line("nothing_to_skip"))

    def next(self, by: str | None) -> None:
        """With nothing to hurry, the host calls aloud the seats whose devices are late."""
        self._modes.stop_waiting()
        if self._runner.play(Signal(Control.NEXT), undoable=True):
            return
        missing, deed = self._history.prompt.waiting_for, self._history.step.deed
        others_have_answered = deed and deed.ask and deed.by and deed.by not in missing
        overdue = self._history.state.nudged or others_have_answered
        late = set(missing) - {by} if overdue else ()
        if self._modes.spoken or not self._seats.reach.voice or not missing:
            self._announcer.say(line("nothing_next"))
        elif late:
            self._seats.bench(late)
        else:
            self._announcer.say(line("waiting_for", missing))
