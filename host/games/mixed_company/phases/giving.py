"""Challenges and Trophies: every seat gives one card to another."""

from abc import abstractmethod
from typing import ClassVar

from host.core.cards import Card, CardType, of_type
from host.core.lines import Line, Who
from host.core.moves import Answer
from host.core.prompts import Ask, Choice, Prompt, card_choices
from host.games.mixed_company.commentary import trophy_title
from host.games.mixed_company.dealing import swap_out
from host.games.mixed_company.phases.phase import Phase
from host.games.mixed_company.state import Play, Seat, State, card_in, line


class Giving(Phase):
    """Seats with phones give all at once. The rest are called in turn, and dealt their card."""

    card_type: ClassVar[CardType]

    @abstractmethod
    def hand_over(self, state: State, play: Play, *, aloud: bool) -> State: ...

    def prompt(self, state: State) -> Prompt:
        called = self._called(state)
        dealt = (self._card(state, called),) if called else ()
        return Prompt(
            key="",
            step=self.card_type,
            lines=(line(f"{self.card_type}_time"),),
            asks=tuple(
                self._ask(state, seat, aloud=seat == called)
                for seat in state.unfinished
                if seat == called or state.has_phone(seat)
            ),
            cards=dealt,
            bannable=tuple((Choice(card.id, card.text), card) for card in dealt),
        )

    def answer(self, state: State, answer: Answer) -> State:
        seat = state.seat_of(answer.ask.who[0])
        if answer.ask.kind.endswith("-card"):
            return state.but(picked={**state.picked, seat.id: card_in(seat, answer.choice)})
        play = Play(self._card(state, seat), seat.id, state.seat_of(answer.choice).id)
        state = state.take(seat.id, play.card).finishing(seat)
        return self.hand_over(state, play, aloud=answer.ask.call is not None)

    def skip(self, state: State) -> State | None:
        called = self._called(state)
        if not state.nudged:
            card = self._card(state, called) if called else None
            return swap_out(state, card).discard(card) if card and state.piles[card.type] else None
        missing = (called,) if called else state.unfinished
        names = [name for seat in missing for name in seat.players]
        return state.finishing(*missing).saying(line("going_on", names))

    def settle(self, state: State) -> State:
        """A small deck can leave a late arrival with nothing to give."""
        holding = state.holding(self.card_type)
        empty_handed = [seat for seat in state.unfinished if seat not in holding]
        return state.finishing(*empty_handed) if empty_handed else state

    def leave(self, state: State) -> State:
        return state.saying(*state.held_news)

    def _called(self, state: State) -> Seat | None:
        return next((seat for seat in state.unfinished if not state.has_phone(seat)), None)

    def _card(self, state: State, seat: Seat) -> Card:
        return state.picked.get(seat.id) or of_type(seat.hand, self.card_type)[0]

    def _ask(self, state: State, seat: Seat, *, aloud: bool) -> Ask:
        name = self.card_type
        if state.picks_cards(seat) and seat.id not in state.picked:
            cards = card_choices(of_type(seat.hand, name))
            key = f"{state.beat}:{[choice.id for choice in cards]}"
            return Ask(key, f"{name}-card", seat.players, line(f"pick_{name}"), cards, secret=True)
        card, others = self._card(state, seat), state.others(seat.id)
        return Ask(
            f"{state.beat}:{seat.id}:{card.id}",
            f"{name}-target",
            seat.players,
            line("give_to", card=card.text),
            state.choices(others),
            call=(line(f"call_{name}", seat.players, card=card.text),) if aloud else None,
            hint=naming_hint(state, others),
        )


class GiveChallenges(Giving):
    card_type = "challenge"

    def hand_over(self, state: State, play: Play, *, aloud: bool) -> State:
        state = state.but(challenges=(*state.challenges, play))
        return state.saying(line("goes_to", state.seat(play.target).players)) if aloud else state


class AwardTrophies(Giving):
    card_type = "trophy"

    def hand_over(self, state: State, play: Play, *, aloud: bool) -> State:
        state = state.scoring(play.target, "trophy", play.card).discard(play.card)
        winner = state.seat(play.target).players
        if aloud:
            return state.saying(line("trophy_to", winner, title=trophy_title(play.card)))
        giver = Who(state.seat(play.by).players)
        award = line("trophy_from", winner, giver=giver, card=play.card.text)
        return state.but(held_news=(*state.held_news, award))


def deal_challenges(state: State) -> State:
    """One to each seat, from a challenger who rotates each round."""
    seats = state.seats
    offset = 1 + (state.round - 1) % (len(seats) - 1)
    for at, target in enumerate(seats):
        challenger = seats[(at + offset) % len(seats)]
        for card in of_type(challenger.hand, "challenge")[:1]:
            play = Play(card, challenger.id, target.id)
            state = state.take(challenger.id, card).but(challenges=(*state.challenges, play))
    return state


def naming_hint(state: State, seats: tuple[Seat, ...]) -> Line:
    """Aliases are the surest thing to say, so a stuck table is reminded of them."""
    players = [p for p in state.table.players if any(p.name == s.players[0] for s in seats)]
    return line("naming_hint", ways=tuple(line("way", [p.name], alias=p.alias) for p in players))
