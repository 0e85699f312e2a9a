"""Judging: a jury for each card, or one question to the table about all the Challenges."""

from collections import Counter
from itertools import combinations
from typing import TypeVar

from msgspec.structs import replace

from host.core.kit import YES_OR_NO, Answer, Ask, Line, Prompt, replying
from host.core.views import About
from host.games.mixed_company import book, line, screens
from host.games.mixed_company.asks import about
from host.games.mixed_company.commentary import challenge_lines
from host.games.mixed_company.phases.phase import Phase
from host.games.mixed_company.pieces import LedgerEntry, Play, Seat, Verdicts, names_at
from host.games.mixed_company.progress import Judging, NamingFailures
from host.games.mixed_company.state import State

NOBODY, CHALLENGES = book.choice("nobody"), book.choice("challenges")
SOMEBODY, EVERYBODY = book.spoken("somebody"), book.spoken("everybody")
SORT_OF = book.spoken("sort-of", line("no_halves"))

Fields = TypeVar("Fields", bound=Judging)


class Jury:
    """Everyone but the target judges a card. The majority decides, and a tie is a success."""

    def __init__(self, state: State, play: Play, verdicts: Verdicts) -> None:
        self._state, self._play, self._verdicts = state, play, verdicts
        self._jurors, self._target = state.others(play.target), state.seat(play.target).players
        self._undecided = tuple(seat for seat in self._jurors if self._key(seat) not in verdicts)

    @property
    def complete(self) -> bool:
        return not self._undecided

    @property
    def verdict(self) -> bool | None:
        """Whether the target succeeded. It is None if nobody voted: silence is never a vote."""
        keys = (self._key(seat) for seat in self._jurors)
        votes = [self._verdicts[key] for key in keys if key in self._verdicts]
        return 2 * sum(votes) >= len(votes) if votes else None

    @property
    def all_aloud(self) -> bool:
        return not any(map(self._state.has_phone, self._jurors))

    def asks(self) -> tuple[Ask, ...]:
        if self.all_aloud:
            return (self._ask(self._undecided, line("call_jury", self._target)),)
        called = next((seat for seat in self._undecided if not self._state.has_phone(seat)), None)
        return tuple(
            self._ask((seat,), line("call_juror", seat.players) if seat == called else None)
            for seat in self._undecided
        )

    def notes(self) -> dict[str, Line]:
        decided = names_at(seat for seat in self._jurors if seat not in self._undecided)
        on_trial = line(f"note_{self._play.card.type}_on_you")
        return dict.fromkeys(decided, line("note_finished")) | dict.fromkeys(self._target, on_trial)

    def with_vote(self, answer: Answer) -> Verdicts:
        keys = (self._key(self._state.seat_of(name)) for name in answer.ask.who)
        return self._verdicts | dict.fromkeys(keys, answer.choice == "yes")

    def _key(self, seat: Seat) -> str:
        return f"{self._play.card.id}:{seat.id}"

    def _ask(self, seats: tuple[Seat, ...], call: Line | None) -> Ask:
        state, play, target = self._state, self._play, self._target
        return Ask(
            f"{state.beat}:{[self._key(seat) for seat in seats]}",
            "verdict",
            names_at(seats),
            line("managed", target, card=play.card.text),
            (*YES_OR_NO, SORT_OF),
            call=(call,) if call else None,
            secret=not self.all_aloud,
            about=About(play.card.type, state.first_names[play.by], target[0]),
        )


class JudgeEach(Phase[Fields]):
    """The round's Challenges go before a jury, one after another."""

    def prompt(self) -> Prompt:
        state, play, jury = self.state, self._on_trial(self.state)[0], self._jury(self.state)
        target = state.seat(play.target).players
        read_out = line("on_trial", target, card=play.card.text)
        can_see_it = all(map(state.has_phone, state.others(play.target)))
        return Prompt(
            key=play.card.id,
            step="jury",
            lines=(line("on_trial_by_phone", target) if can_see_it else read_out,),
            recap=(read_out,),
            asks=jury.asks(),
            board=(screens.on_board(state, play),),
            notes=jury.notes(),
        )

    def answer(self, answer: Answer) -> State:
        verdicts = self._jury(self.state).with_vote(answer)
        return self.state.answered(verdicts=verdicts)

    def skip_people(self) -> State:
        return self._decide(self.state)

    def settle(self) -> State:
        state = self.state
        while self._on_trial(state) and self._jury(state).complete:
            state = self._decide(state)
        return state

    def done(self) -> bool:
        return not self.state.challenges

    def _on_trial(self, state: State) -> tuple[Play, ...]:
        return state.challenges

    def _jury(self, state: State) -> Jury:
        return Jury(state, self._on_trial(state)[0], self.now.verdicts)

    def _decide(self, state: State) -> State:
        play, met = self._on_trial(state)[0], self._jury(state).verdict
        if met is None:
            return _closed(state.saying(line("no_verdict")), play)
        if not met:
            return _failed(state, play)
        state = _met(state, play)
        praise = line("met", state.seat(play.target).players)
        return state.saying(praise.showing(screens.reveal(state, state.ledger[-1])))


class JudgeByException(JudgeEach[NamingFailures]):
    """The table names who failed. Someone with several Challenges then has a jury for each."""

    def prompt(self) -> Prompt:
        if self._on_trial(self.state):
            return super().prompt()
        state, reminders = self.state, challenge_lines(self.state, "reminder")
        targets = {play.target for play in state.challenges}
        accused = tuple(seat for seat in state.seats if seat.id in targets)
        named = (replace(each, id=f"failed:{each.id}") for each in state.choices(accused))
        pairs = (
            about(state, f"both:{one.id} {other.id}", "both", "two-together", one=one, other=other)
            for one, other in combinations(accused, 2)
        )
        spared = (
            replying(each.unlisted(), line("no_challenge_for", seat.players))
            for seat, each in zip(state.seats, state.choices(state.seats), strict=True)
            if seat not in accused and seat in state.unfinished
        )
        again = replying(CHALLENGES.unlisted(), *reminders)
        call = "anyone_else" if self.now.finished else "anyone_fail"
        ask = Ask(
            f"{state.beat}:{len(self.now.finished)}:{self.now.culprit_owed}",
            "failed",
            state.names,
            line("who_failed"),
            (NOBODY, *named, *pairs, SOMEBODY, EVERYBODY, again, *spared),
            call=(line("who_was_it" if self.now.culprit_owed else call),),
        )
        board = screens.challenge_board(state)
        return Prompt(key="", step="jury", recap=reminders, asks=(ask,), board=board)

    def answer(self, answer: Answer) -> State:
        if self._on_trial(self.state):
            return super().answer(answer)
        state = self.state.answered(culprit_owed=answer.choice == SOMEBODY.id)
        if answer.choice == SOMEBODY.id:
            return state
        if answer.choice == NOBODY.id:
            result = line("rest_met" if self.now.finished else "all_met")
            state = state.saying(result.showing(screens.all_met(state)))
            for play in state.challenges:
                state = _met(state, play)
            return state
        ids, counts = self._named(answer.choice), Counter(p.target for p in state.challenges)
        doubted = frozenset(n for n in ids if counts[n] > 1 and answer.choice != EVERYBODY.id)
        for play in self.state.challenges:
            state = _failed(state, play) if play.target in set(ids) - doubted else state
        return state.noting(doubted=doubted).finishing(*map(state.seat, ids))

    def skip_people(self) -> State:
        if self._on_trial(self.state):
            return super().skip_people()
        state = self.state.saying(line("no_verdict"))
        for play in state.challenges:
            state = _closed(state, play)
        return state

    def _on_trial(self, state: State) -> tuple[Play, ...]:
        return tuple(play for play in state.challenges if play.target in self.now.doubted)

    def _named(self, choice_id: str) -> list[int]:
        if choice_id == EVERYBODY.id:
            return [play.target for play in self.state.challenges]
        how, _, who = choice_id.partition(":")
        return list(map(int, who.split())) if how == "both" else [self.state.seat_of(who).id]


def _closed(state: State, play: Play) -> State:
    rest = tuple(other for other in state.challenges if other != play)
    return state.but(challenges=rest, nudged=False).discard(play.card)


def _met(state: State, play: Play) -> State:
    return _closed(state, play).scoring(
        LedgerEntry(state.round, play.target, "met", play.card, play.by)
    )


def _failed(state: State, play: Play) -> State:
    state, target = _closed(state, play), state.seat(play.target).players
    if not state.can_score(play.by):
        return state.saying(line("failed_no_point", target))
    entry = LedgerEntry(state.round, play.by, "stumped", play.card, play.target)
    failed = line("failed", target, challenger=state.who(play.by))
    return state.scoring(entry).saying(failed.showing(screens.reveal(state, entry)))
