"""The end of the game, and the tie-break that may reopen it."""

from host.core.kit import Answer, Ask, BoardItem, Control, Prompt, Timer, Who, quiet_ask
from host.games.mixed_company import book, commentary, label, line
from host.games.mixed_company.asks import DONE, naming_hint
from host.games.mixed_company.breaths import most_words
from host.games.mixed_company.phases.phase import Phase
from host.games.mixed_company.pieces import BREATH_WORDS, LedgerEntry, names_at
from host.games.mixed_company.progress import Deciding, Over
from host.games.mixed_company.state import State

SHARE_IT = book.choice("share-it")
AFTERWORD_WORDS = 19  # Kept back in the last breath, for tonight's standing and "again?".
ANSWER_SECONDS = 8  # The least that each seat gets in the tie-break.
LONGEST_ANSWER_SECONDS = 24
PAUSE_SECONDS = 1  # The lull that ends the answers.


class Ending(Phase[Over]):
    def enter(self) -> State:
        """Works out how many words are left for the winner and the recap."""
        told = 0 if self.state.may_pause else most_words(*self.state.news)
        return self.state.noting(room=BREATH_WORDS - AFTERWORD_WORDS - told)

    def prompt(self) -> Prompt:
        state = self.state
        result, *extras = commentary.ending(state)
        lines = [result]
        while extras and not self.now.decided and most_words(*lines, extras[0]) <= self.now.room:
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


class BreakTie(Phase[Deciding]):
    """Those who are level answer one Question, and the table names the best answer."""

    def enter(self) -> State:
        (card,), state = self.state.draw("question")
        return state.noting(card=card, answered=not state.table.reach.microphone)

    def prompt(self) -> Prompt:
        state, tied, (card,) = self.state, self.state.leaders(), self.now.cards
        key, first = f"{state.beat}:decider", Who(tied[0].players)
        base = Prompt(
            key="",
            step="tie-break",
            lines=(line("decider", names_at(tied), card=card.text, first=first),),
            board=(BoardItem(card.id, card.text, label("board_tie-break")),),
            cards=(card,),
        )
        if not self.now.answered:
            done = quiet_ask(f"{key}:done", "done", state.names, line("talk"), [DONE])
            least, most = ANSWER_SECONDS * len(tied), LONGEST_ANSWER_SECONDS * len(tied)
            timer = Timer(
                "decider", key, most, lull_after=least, lull_for=PAUSE_SECONDS, ticks=True
            )
            return base.but(asks=(done,), timers=(timer,), conversation=True)
        # With no microphone the host can't wait for the answers, so it asks ahead of them.
        call = (line("call_decider" if state.table.reach.microphone else "call_decider_later"),)
        choices = (*state.choices(tied), SHARE_IT)
        text, hint = line("best_answer"), naming_hint(tied)
        ask = Ask(key, "decider", state.names, text, choices, call=call, hint=hint)
        return base.but(asks=(ask,))

    def answer(self, answer: Answer) -> State:
        state = self.state
        if answer.choice == DONE.id:
            return self.time_up("decider")
        if answer.choice != SHARE_IT.id:
            winner = state.seat_of(answer.choice)
            state = state.scoring(LedgerEntry(state.round, winner.id, "decider", self.now.cards[0]))
        return state.finishing(*state.seats)

    def signal(self, control: Control) -> State | None:
        if control == Control.NEXT and not self.now.answered:
            return self.time_up("decider")
        return super().signal(control)

    def skip_card(self) -> State | None:
        can_draw = self.state.piles["question"]
        return self.enter().discard(*self.now.cards).next_beat() if can_draw else None

    def skip_people(self) -> State:
        return self.state.finishing(*self.state.seats)

    def time_up(self, timer: str) -> State:
        return self.state.noting(answered=True)

    def done(self) -> bool:
        return super().done() or len(self.state.leaders()) == 1
