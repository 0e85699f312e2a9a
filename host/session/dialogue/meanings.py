"""What a recognised phrase stands for. It travels to the recogniser and back as a string."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from host.core.controls import Control


class Sort(StrEnum):
    CHOICE = "choice"  # choice:ID answers the spoken ask.
    STANDING = "standing"  # standing:KIND:ID answers a standing ask.
    EARLIER = "earlier"  # earlier:N:ID corrects the n-th last answer. N is ? if nobody was named.
    ANY = "any"  # "You pick."
    CONFIRM = "confirm"  # This and DENY are the replies to "was that six?".
    DENY = "deny"
    NAME = "name"  # name:KIND is a sentence of that kind, with the name that was asked for.
    WHO = "who"  # who:KIND is a sentence of that kind, about someone by an unknown nickname.
    CONTROL = "control"  # ID or ID:TOPIC. skip:card is a skip that never means a person.


# Standing asks that are a control with its details filled in, such as "Ben's leaving".
AS_CONTROL = {
    "pair": Control.TEAMS,
    "shuffle": Control.TEAMS,
    "leaver": Control.LEAVE,
    "table:wait": Control.PAUSE,
    "table:places": Control.SCORES,
    "table:options": Control.HELP,
}
EXPLANATIONS = ("about-", "bonus")  # A game's queries whose ids start so explain a term.


class Wish(NamedTuple):
    """What came with a control or a request."""

    said: str = ""  # It may hold a number or a length of time.
    by: str | None = None  # The guest whose device it came from, if it came from one.
    topic: str = ""
    cut_short: bool = False  # The host was speaking until the wake phrase that led to this.
    follows: bool = False  # It is the second thing in one breath.
    # Given the kind of sentence, this finds a name in it that no player has.
    newcomer: Callable[[str], str | None] = lambda kind: None


PLAIN = Wish()


class Meaning(NamedTuple):
    sort: Sort
    id: str = ""
    where: str = ""

    def __str__(self) -> str:
        return ":".join(part for part in (self.sort, self.where, self.id) if part)

    @property
    def needs_its_question(self) -> bool:
        """Whether it is dropped if the question has closed since the guest began to speak."""
        return self.sort not in (Sort.CONTROL, Sort.STANDING, Sort.WHO)

    @property
    def reported(self) -> dict[str, str]:
        """The fields that it gives the transcript's `heard` event."""
        if self.sort is Sort.STANDING:
            control = AS_CONTROL.get(self.where) or AS_CONTROL.get(f"{self.where}:{self.id}")
            explains = self.where == "query" and self.id.startswith(EXPLANATIONS)
            also = {"control": Control.RULES.value} if explains else {}
            return {"control": control.value} if control else {"choice": self.id, **also}
        if self.sort is Sort.WHO:
            return {}  # Nothing is done until the host knows who that is.
        if self.sort is Sort.EARLIER:
            return {"control": Control.UNDO.value}
        return {"control" if self.sort is Sort.CONTROL else "choice": self.id or self.sort.value}


def meanings_of(text: str) -> list[Meaning]:
    """Several things said in one breath come on a line each."""
    return [_meaning(each) for each in text.split("\n")]


def _meaning(text: str) -> Meaning:
    head, _, rest = text.partition(":")
    if head in (Sort.STANDING, Sort.EARLIER):
        where, _, choice = rest.partition(":")
        return Meaning(Sort(head), choice, where)
    if head in tuple(Sort):
        return Meaning(Sort(head), rest)
    return Meaning(Sort.CONTROL, head, rest)
