"""All that a game is written with, in one import. docs/writing-a-game.md is the guide."""

from host.core.base_game import BaseGame
from host.core.cards import Card, Cards
from host.core.controls import Control
from host.core.dealt import DealtState
from host.core.lines import Line, Lines, Who
from host.core.moves import Answer, Left, Paced
from host.core.phrases import Keywords
from host.core.prompts import YES_OR_NO, Ask, Choice, Prompt, Secret, Timer, player_choice, queries
from host.core.spec import CardKind, Spec
from host.core.table import Player, Table, swap_name
from host.core.views import BoardItem, Reveal, RevealPart, Score
from host.core.wording import Labels

__all__ = [
    "YES_OR_NO", "Answer", "Ask", "BaseGame", "BoardItem", "Card", "CardKind", "Cards", "Choice",
    "Control", "DealtState", "Keywords", "Labels", "Left", "Line", "Lines", "Paced", "Player",
    "Prompt", "Reveal", "RevealPart", "Score", "Secret", "Spec", "Table", "Timer", "Who",
    "player_choice", "queries", "swap_name",
]  # fmt: skip
