"""The end of the game, and the tie-break that may reopen it."""

from host.core.controls import Control
from host.core.lines import Who
from host.core.moves import Answer
from host.core.prompts import Ask, Prompt, Timer
from host.core.views import BoardItem
from host.games.mixed_company import commentary
from host.games.mixed_company.breaths import MOST_WORDS
from host.games.mixed_company.naming import naming_hint
from host.games.mixed_company.phases.actions import DONE
from host.games.mixed_company.phases.phase import Phase
from host.games.mixed_company.pieces import Entry, names_at
from host.games.mixed_company.progress import Deciding, Over
from host.games.mixed_company.state import State
from host.games.mixed_company.words import choice, length, line, written

SHARE_IT = choice("share-it")
AFTERWORD = 19  # Of the words in the last turn, those kept for tonight's standing and "again?".
SECONDS_EACH = 8  # For an answer in the tie-break.


class Ending(Phase[Over]):
    def enter(self) -> State:
        """Only a game with phones may pause before its winner: a script stops at its last line."""
        told = 0 if self.state.may_pause else length(*self.state.news)
        return self.state.noting(room=MOST_WORDS - AFTERWORD - told)

    def prompt(self) -> Prompt:
        state = self.state
        result, *extras = commentary.ending(state)
        lines = [result]
        while extras and not self.now.decided and length(*lines, extras[0]) <= self.now.room:
            lines.append(extras.pop(0))
        return Prompt(
            key="",
            step="over",
            lines=tuple(lines),
            recap=(result, *commentary.trophy_list(state)),
            winners=names_at(state.leaders()),
            headline=None if state.rules.scored else line("good_talk"),
        )

    def done(self) -> bool:
        return False


class TieBreak(Phase[Deciding]):
    """Those who are level answer one Question, and the table names the best answer."""

    def enter(self) -> State:
        (card,), state = self.state.draw("question")
        return state.noting(card=card, answered=not state.table.reach.microphone)

    def prompt(self) -> Prompt:
        state, tied, (card,) = self.state, self.state.leaders(), self.now.cards
        key, seconds = f"{state.beat}:decider", SECONDS_EACH * len(tied)
        first = Who(tied[0].players)
        base = Prompt(
            key="",
            step="tie-break",
            lines=(line("decider", names_at(tied), card=card.text, first=first),),
            board=(BoardItem(card.id, card.text, written("board_tie-break")),),
            cards=(card,),
        )
        if not self.now.answered:
            done = Ask(f"{key}:done", "done", state.names, line("talk"), (DONE,), True, call=())
            timer = Timer("decider", key, 3 * seconds, lull_after=seconds, lull_for=1, ticks=True)
            return base.but(asks=(done,), timers=(timer,), conversation=True)
        # With no microphone the host can't wait for the answers, so it asks ahead of them.
        call = (line("call_decider" if state.table.reach.microphone else "call_decider_later"),)
        choices = (*state.choices(tied), SHARE_IT)
        text, hint = line("best_answer"), naming_hint(tied)
        return base.but(asks=(Ask(key, "decider", state.names, text, choices, False, call, hint),))

    def answer(self, answer: Answer) -> State:
        state = self.state
        if answer.choice == DONE.id:
            return self.time_up("decider")
        if answer.choice != SHARE_IT.id:
            winner = state.seat_of(answer.choice)
            state = state.scoring(Entry(state.round, winner.id, "decider", self.now.cards[0]))
        return state.finishing(*state.seats)

    def signal(self, control: Control) -> State | None:
        if control == Control.NEXT and not self.now.answered:
            return self.time_up("decider")
        return super().signal(control)

    def skip_card(self) -> State | None:
        state = self.state
        return (
            self.enter().discard(*self.now.cards).next_beat() if state.piles["question"] else None
        )

    def skip_people(self) -> State:
        return self.state.finishing(*self.state.seats)

    def time_up(self, timer: str) -> State:
        return self.state.noting(answered=True)

    def done(self) -> bool:
        return super().done() or len(self.state.leaders()) == 1
