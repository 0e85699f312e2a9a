"""Judging: a jury for each card, or one question to the table about all the Challenges."""

from collections.abc import Iterator
from itertools import combinations
from typing import Literal

from msgspec.structs import replace

from host.core.lines import Line, Who
from host.core.moves import Answer
from host.core.prompts import YES_OR_NO, Ask, Choice, Prompt
from host.core.views import About, BoardItem
from host.games.mixed_company.commentary import challenge_lines
from host.games.mixed_company.phases.phase import Phase
from host.games.mixed_company.state import Play, Seat, State, line

NOBODY = Choice("nobody", "Nobody", ("nobody", "no one", "no", "nobody else", "that's all"))
SOMEBODY = Choice("somebody", "", ("yes",), taught=False)
CHALLENGES = Choice("challenges", "Read the Challenges", ("challenges", "what are the challenges"))


class Jury:
    """Everyone but the target. The majority decides, and a tie is a success."""

    def __init__(self, state: State, play: Play) -> None:
        self._state, self._play = state, play
        self._jurors = state.others(play.target)
        self._undecided = [s for s in self._jurors if self._key(s) not in state.verdicts]

    @property
    def complete(self) -> bool:
        return not self._undecided

    @property
    def verdict(self) -> bool | None:
        """None when nobody has voted, since silence is never a vote."""
        keys = (self._key(seat) for seat in self._jurors)
        votes = [self._state.verdicts[key] for key in keys if key in self._state.verdicts]
        return 2 * sum(votes) >= len(votes) if votes else None

    @property
    def all_aloud(self) -> bool:
        return not any(map(self._state.has_phone, self._jurors))

    def asks(self) -> tuple[Ask, ...]:
        target = self._state.seat(self._play.target).players
        if self.all_aloud:
            return (self._ask(self._undecided, line("call_jury", target)),)
        called = next((seat for seat in self._undecided if not self._state.has_phone(seat)), None)
        return tuple(
            self._ask([seat], line("call_juror", seat.players) if seat == called else None)
            for seat in self._undecided
        )

    def record(self, answer: Answer) -> State:
        keys = (self._key(self._state.seat_of(name)) for name in answer.ask.who)
        cast = dict.fromkeys(keys, answer.choice == "yes")
        return self._state.but(verdicts={**self._state.verdicts, **cast}, nudged=False)

    def _key(self, seat: Seat) -> str:
        return f"{self._play.card.id}:{seat.id}"

    def _ask(self, seats: list[Seat], call: Line | None) -> Ask:
        state, play = self._state, self._play
        target = state.seat(play.target).players
        kind: Literal["action", "challenge"] = (
            "action" if play.card.type == "action" else "challenge"
        )
        return Ask(
            f"{state.beat}:{[self._key(seat) for seat in seats]}",
            "verdict",
            tuple(name for seat in seats for name in seat.players),
            line("managed", target, card=play.card.text),
            YES_OR_NO,
            call=(call,) if call else None,
            secret=not self.all_aloud,
            about=About(kind, state.first_names[play.by], target[0]),
        )


class JudgeEach(Phase):
    def prompt(self, state: State) -> Prompt:
        play = state.challenges[0]
        target = state.seat(play.target).players
        read_out = line("on_trial", target, card=play.card.text)
        can_see_it = all(map(state.has_phone, state.others(play.target)))
        return Prompt(
            key=play.card.id,
            step="jury",
            lines=(line("on_trial_by_phone", target) if can_see_it else read_out,),
            recap=(read_out,),
            asks=Jury(state, play).asks(),
            board=challenge_board(state)[:1],
        )

    def answer(self, state: State, answer: Answer) -> State:
        return Jury(state, state.challenges[0]).record(answer)

    def skip(self, state: State) -> State | None:
        return self._decide(state) if state.nudged else None

    def settle(self, state: State) -> State:
        while state.challenges and Jury(state, state.challenges[0]).complete:
            state = self._decide(state)
        return state

    def done(self, state: State) -> bool:
        return not state.challenges

    def _decide(self, state: State) -> State:
        play = state.challenges[0]
        met = Jury(state, play).verdict
        if met:
            state = state.saying(line("met", state.seat(play.target).players))
        return _close(state.saying(line("no_verdict")) if met is None else state, play, met)


class JudgeByException(Phase):
    def prompt(self, state: State) -> Prompt:
        targets = {play.target for play in state.challenges}
        accused = tuple(seat for seat in state.seats if seat.id in targets)
        named = (replace(choice, id=f"failed:{choice.id}") for choice in state.choices(accused))
        call = "anyone_else" if state.finished else "anyone_fail"
        ask = Ask(
            f"{state.beat}:{len(state.finished)}:{state.culprit_owed}",
            "failed",
            state.names,
            line("who_failed"),
            (NOBODY, *named, *_two_at_once(state, accused), SOMEBODY, CHALLENGES.unlisted()),
            call=(line("who_was_it" if state.culprit_owed else call),),
        )
        recap, board = challenge_lines(state), challenge_board(state)
        return Prompt(key="", step="jury", recap=recap, asks=(ask,), board=board)

    def answer(self, state: State, answer: Answer) -> State:
        if answer.choice == CHALLENGES.id:
            return state.saying(*challenge_lines(state))
        state = state.but(culprit_owed=answer.choice == SOMEBODY.id, nudged=False)
        if state.culprit_owed:
            return state
        if answer.choice == NOBODY.id:
            state = state.saying(line("rest_met" if state.finished else "all_met"))
            return _close_all(state, state.challenges, met=True)
        how, _, who = answer.choice.partition(":")
        ids = list(map(int, who.split())) if how == "both" else [state.seat_of(who).id]
        failed = tuple(play for play in state.challenges if play.target in ids)
        return _close_all(state.finishing(*map(state.seat, ids)), failed, met=False)

    def skip(self, state: State) -> State | None:
        if not state.nudged:
            return None
        return _close_all(state.saying(line("no_verdict")), state.challenges, met=None)

    def done(self, state: State) -> bool:
        return not state.challenges


def challenge_board(state: State) -> tuple[BoardItem, ...]:
    return tuple(
        BoardItem(p.card.id, p.card.text, f"Challenge: {' & '.join(state.seat(p.target).players)}")
        for p in state.challenges
    )


def _two_at_once(state: State, accused: tuple[Seat, ...]) -> Iterator[Choice]:
    for one, other in combinations(accused, 2):
        either_way = ((one, "and", other), (other, "and", one))
        phrases = tuple(p for order in either_way for p in state.ways_to_name_both(*order))
        yield Choice(f"both:{one.id} {other.id}", "", phrases, taught=False)


def _close_all(state: State, plays: tuple[Play, ...], *, met: bool | None) -> State:
    for play in plays:
        state = _close(state, play, met)
    return state


def _close(state: State, play: Play, met: bool | None) -> State:
    rest = tuple(other for other in state.challenges if other != play)
    state = state.but(challenges=rest, nudged=False).discard(play.card)
    if met is None:
        return state
    if met:
        return state.scoring(play.target, "met", play.card)
    target = state.seat(play.target).players
    if not state.is_here(play.by):
        return state.saying(line("failed_no_point", target))
    failed = line("failed", target, challenger=Who(state.seat(play.by).players))
    return state.scoring(play.by, "stumped", play.card).saying(failed)
