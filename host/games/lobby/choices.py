"""The choices that the lobby's questions and standing asks have in common."""

from collections.abc import Iterable

from host.core.cards import Rating
from host.core.phrases import NUMBERS, NUMBERS_TO_TWENTY
from host.core.prompts import Choice
from host.core.table import MAX_PLAYERS
from host.games.lobby.state import keywords, label


def fixed(id: str) -> Choice:
    return Choice(id, label(f"choice_{id}"), keywords[id])


CHILDREN, NO_CHILDREN = fixed("children"), fixed("no-children")


def phrased(key: str, **slots: str) -> tuple[str, ...]:
    return tuple(phrase.format(**slots) for phrase in keywords[key])


def rating(rating: Rating) -> Choice:
    return Choice(rating, label(f"choice_{rating}"), keywords[rating])


def counts(seated: int, least: int) -> tuple[Choice, ...]:
    """Those that work come first. The rest are understood, so that they can be refused."""
    fitting = range(max(seated, least), MAX_PLAYERS + 1)
    others = [count for count in range(max(seated, 1), len(NUMBERS)) if count not in fitting]

    def choice(count: int, text: str) -> Choice:
        word = NUMBERS[count]
        couples = {} if count % 2 else {"couples": [NUMBERS[count // 2]]}
        plain = Choice(str(count), text, (word, *phrased("count", number=word)))
        return plain.filling("count", number=[word], **couples)

    listed = (choice(n, label("count_here", count=n) if n == seated else str(n)) for n in fitting)
    return (*listed, *(choice(n, "") for n in others))


def lengths(totals: Iterable[int]) -> tuple[Choice, ...]:
    words = {total: NUMBERS_TO_TWENTY[total] for total in totals if total < len(NUMBERS_TO_TWENTY)}
    return tuple(
        Choice(str(total), str(total), phrased("length", number=word)).filling(
            "length", number=[word]
        )
        for total, word in words.items()
    )
