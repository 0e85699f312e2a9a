"""All that a game is written with, in one import. docs/writing-a-game.md is the guide."""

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
