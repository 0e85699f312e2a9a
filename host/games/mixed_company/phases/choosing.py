"""What the two kinds of ballot share: numbered Questions on the board."""

from typing import TypeVar

from host.core.cards import Card
from host.core.lines import Lines
from host.core.prompts import Ask, Choice, Prompt
from host.core.views import BoardItem
from host.games.mixed_company.phases.phase import Phase
from host.games.mixed_company.progress import Choosing
from host.games.mixed_company.state import State

Board = TypeVar("Board", bound=Choosing)


class ChooseQuestions(Phase[Board]):
    @property
    def numbered(self) -> list[tuple[int, Card]]:
        return list(enumerate(self.now.cards, 1))

    def board_prompt(self, lines: Lines, asks: tuple[Ask, ...], names: list[Choice]) -> Prompt:
        """`names` are how guests pick out each Question, to ban it."""
        return Prompt(
            key="",
            step="ballot",
            lines=lines,
            asks=asks,
            board=tuple(BoardItem(card.id, card.text, str(n)) for n, card in self.numbered),
            cards=self.now.cards,
            bannable=tuple(zip(names, self.now.cards, strict=True)),
        )

    def replace(self, card: Card) -> State:
        state = super().replace(card)
        return state if state.phase == self.now else state.next_beat()
