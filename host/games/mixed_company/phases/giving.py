"""Challenges and Trophies: every seat gives one card to another."""

from abc import abstractmethod

from msgspec.structs import replace

from host.core.kit import Answer, Ask, Card, Choice, Control, Prompt, of_type
from host.games.mixed_company import book, commentary, line, screens
from host.games.mixed_company.asks import ANOTHER, anyone_else, from_the_hand, reading_out, who_gets
from host.games.mixed_company.dealing import swap_out
from host.games.mixed_company.phases.phase import Phase
from host.games.mixed_company.pieces import LedgerEntry, Play, Seat, names_at
from host.games.mixed_company.progress import Giving
from host.games.mixed_company.state import State

KEEP_IT, NO_TROPHIES = book.spoken("no-trophy"), book.spoken("no-trophies")


class GiveCards(Phase[Giving]):
    """Seats with phones give all at once. The rest are called in turn, and dealt their card."""

    declines: tuple[Choice, ...] = ()  # The ways in which a called seat may give nothing.

    @abstractmethod
    def hand_over(self, state: State, play: Play, *, aloud: bool) -> State:
        """Gives the card to its target, and says so."""

    def prompt(self) -> Prompt:
        state, called, name = self.state, self._called, self.now.card_type
        cue = (line(f"give_{name}"),) if any(map(state.has_phone, state.seats)) else ()
        awaited = (seat for seat in state.unfinished if seat == called or state.has_phone(seat))
        prompt = Prompt(
            key="",
            step=name,
            lines=(line(f"{name}_time"), *cue),
            asks=tuple(self._ask(seat, aloud=seat == called) for seat in awaited),
            notes=screens.waiting_notes(state),
        )
        return reading_out(prompt, *map(self._card, state.to_call[:1]))

    def answer(self, answer: Answer) -> State:
        seat = self.state.seat_of(answer.ask.who[0])
        if answer.ask.kind.endswith("-card"):
            return self.state.noting(picked={**self.now.picked, seat.id: seat.card(answer.choice)})
        if answer.choice == ANOTHER.id:
            return self.skip_card() or self.state.saying(line("no_other_card"))
        play = Play(self._card(seat), seat.id, self.state.seat_of(answer.choice).id)
        state = self.state.take(seat.id, play.card).finishing(seat)
        if answer.ask.call is None:
            return state.noting(untold=(*self.now.untold, play))
        return self.hand_over(state, play, aloud=True)

    def signal(self, control: Control) -> State | None:
        on_phones = control == Control.SKIP and not self.state.nudged and not self._called
        return None if on_phones else super().signal(control)

    def skip_card(self) -> State | None:
        """Swaps the card that was read out, or else those that the host has dealt to phones."""
        state, redealt = self.state, self.now.redealt
        dealt_to = [seat for seat in state.unfinished if not state.picks_cards(seat)]
        if (called := self._called) and called.id in redealt:
            return state.saying(line("one_swap", called.players))
        for seat in [called] if called else dealt_to:
            if state.piles[self.now.card_type]:
                redealt |= {seat.id}
                state = swap_out(state, self._card(seat)).noting(redealt=redealt)
        return None if state is self.state else state.but(nudged=False)

    def skip_people(self) -> State:
        missing = (self._called,) if self._called else self.state.unfinished
        return self.state.finishing(*missing).saying(line("going_on", names_at(missing)))

    def settle(self) -> State:
        """Passes over a seat with nothing to give, as a small deck can leave a late arrival."""
        holding = self.state.holding(self.now.card_type)
        empty_handed = [seat for seat in self.state.unfinished if seat not in holding]
        return self.state.finishing(*empty_handed) if empty_handed else self.state

    def leave(self) -> State:
        state = self.state
        for play in self.now.untold:
            state = self.hand_over(state, play, aloud=False)
        return state

    @property
    def _called(self) -> Seat | None:
        return next(iter(self.state.to_call), None)

    def _card(self, seat: Seat) -> Card:
        return self.now.picked.get(seat.id) or of_type(seat.hand, self.now.card_type)[0]

    def _ask(self, seat: Seat, *, aloud: bool) -> Ask:
        state, name = self.state, self.now.card_type
        if state.picks_cards(seat) and seat.id not in self.now.picked:
            return from_the_hand(state, seat, name)
        card, others = self._card(seat), anyone_else(state, seat)
        if aloud:
            return who_gets(state, seat, card, (*others, ANOTHER, *self.declines))
        return replace(who_gets(state, seat, card, others), call=None, secret=True)


class GiveChallenges(GiveCards):
    def prompt(self) -> Prompt:
        return super().prompt().but(board=screens.agenda_board(self.state))

    def hand_over(self, state: State, play: Play, *, aloud: bool) -> State:
        if not state.is_here(play.target):
            return state.discard(play.card)
        state = state.but(challenges=(*state.challenges, play))
        if aloud:
            return state.saying(line("goes_to", state.seat(play.target).players))
        return state.saying(commentary.challenge_line(state, play))


class AwardTrophies(GiveCards):
    declines = (KEEP_IT, NO_TROPHIES)

    def answer(self, answer: Answer) -> State:
        if answer.choice not in (KEEP_IT.id, NO_TROPHIES.id):
            return super().answer(answer)
        state, is_one = self.state, answer.choice == KEEP_IT.id
        for seat in (state.seat_of(answer.ask.who[0]),) if is_one else state.unfinished:
            state = state.take(seat.id, self._card(seat)).discard(self._card(seat)).finishing(seat)
        return state.saying(line("no_trophy" if is_one else "no_trophies"))

    def hand_over(self, state: State, play: Play, *, aloud: bool) -> State:
        state = state.discard(play.card)
        if not state.can_score(play.target):
            return state
        entry = LedgerEntry(state.round, play.target, "trophy", play.card, play.by)
        winner, giver = state.seat(play.target).players, state.who(play.by)
        key = "trophy_to" if aloud else "trophy_from"
        award = line(key, winner, giver=giver, card=play.card.text)
        told = (award.showing(screens.reveal(state, entry)), *commentary.callback(state, entry))
        return state.scoring(entry).saying(*told)
