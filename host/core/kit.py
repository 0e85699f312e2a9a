"""All that a game is written with, in one import. docs/writing-a-game.md is the guide.

A game turns a state into a prompt, and an answer into the next state:

>>> from pathlib import Path
>>> class State(DealtState, frozen=True, kw_only=True):
...     done: int = 0
>>> class Dares(BaseGame[State]):
...     cards = (CardKind("dare", "Dare"),)
...     spec = Spec(name="dares", title="Dares", folder=Path(), state_type=State, cards=cards)
...     def begin(self, state):
...         return state.show("dare")
...     def step(self, state):
...         ask = Ask(str(state.deal), "did", state.table.names, Line("dares.did"), YES_OR_NO)
...         return Prompt(key=str(state.deal), step="dare", asks=(ask,))
...     def answer(self, state, answer):
...         return state.but(done=state.done + (answer.choice == "yes")).show("dare")

It needs no host to be played:

>>> from host.core.game import Setup
>>> game, deck = Dares(), (Card("dare", "Hop", "green"), Card("dare", "Sing", "green"))
>>> state = game.start(Setup(Plan(Table.of(["Ann", "Ben"])), deck), seed="1")
>>> state = game.apply(state, Answer(game.prompt(state).asks[0], "yes"))
>>> state.done, game.prompt(state).board[0].text
(1, 'Sing')
"""

from host.core.base_game import BaseGame
from host.core.cards import Card, Cards, CardType, of_type
from host.core.controls import Control
from host.core.dealt import DealtState
from host.core.lines import Line, Lines, Who
from host.core.moves import Answer, Left, Paced
from host.core.phrases import Keywords
from host.core.piles import shuffled
from host.core.prompts import (
    YES_OR_NO,
    Ask,
    Choice,
    Plan,
    Prompt,
    Secret,
    Timer,
    card_choices,
    player_choice,
    queries,
)
from host.core.spec import CardKind, Spec
from host.core.table import Player, Table, swap_name
from host.core.views import BoardItem, Reveal, RevealPart, Score
from host.core.wordbook import Wordbook, quiet_ask, replying
from host.core.wording import Labels

__all__ = [
    "YES_OR_NO", "Answer", "Ask", "BaseGame", "BoardItem", "Card", "CardKind", "CardType", "Cards",
    "Choice", "Control", "DealtState", "Keywords", "Labels", "Left", "Line", "Lines", "Paced",
    "Plan", "Player", "Prompt", "Reveal", "RevealPart", "Score", "Secret", "Spec", "Table", "Timer",
    "Who", "Wordbook", "card_choices", "of_type", "player_choice", "queries", "quiet_ask",
    "replying", "shuffled", "swap_name",
]  # fmt: skip
