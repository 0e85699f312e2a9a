"""A person has an id, and their name is only a label for it.

Guests arrive by name, and games, routes and events go by name, so a name labels one person at a
time. Whatever must outlast a rename is kept under the id.
"""

import hashlib
from collections.abc import Container, Iterable, Mapping
from functools import cached_property
from itertools import count
from typing import Self

from msgspec import Struct

from host.core.wording import kit_label as label


class People(Struct, frozen=True, dict=True):  # The dict holds its cached property.
    """Everyone who is known, with their ids.

    >>> people = People().meeting(["Ann", "Dev"])
    >>> people.relabelled({"Dev": "David"}).name_of(people.id_of("Dev"))
    'David'
    """

    names: dict[str, str] = {}  # By id. Two ids share a name if they proved to be one person.

    def id_of(self, name: str) -> str:
        """The id of whoever has that name, or else the one that a newcomer of that name gets."""
        fresh = (first_id(name, attempt) for attempt in count())
        return self._ids.get(name.casefold()) or next(id for id in fresh if id not in self.names)

    def name_of(self, person: str) -> str | None:
        return self.names.get(person)

    def knows(self, name: str) -> bool:
        return name.casefold() in self._ids

    def meeting(self, names: Iterable[str]) -> Self:
        """Adds these people, and respells the name of any who were known already."""
        new = {self.id_of(name): name for name in names if self.name_of(self.id_of(name)) != name}
        if not new:
            return self
        return type(self)(self.names | new).relabelled({name: name for name in new.values()})

    def relabelled(self, changes: Mapping[str, str]) -> Self:
        folded = {old.casefold(): new for old, new in changes.items()}
        return type(self)({id: folded.get(n.casefold(), n) for id, n in self.names.items()})

    @cached_property
    def _ids(self) -> dict[str, str]:
        return {name.casefold(): id for id, name in self.names.items()}


def first_id(name: str, attempt: int = 0) -> str:
    """A new id is a hash of the name, so that files which hold only names agree on it."""
    seed = f"{attempt}:{name.casefold()}"
    return hashlib.sha256(seed.encode(errors="replace")).hexdigest()[:12]


def namesake(name: str) -> str:
    """What someone absent is called, once a guest at the table has taken their name."""
    return label("namesake", name=name)


def relabelling(old: str, new: str, known: Iterable[str], seated: Container[str]) -> dict[str, str]:
    """Every name that a rename changes, so that no two people end up with one.

    `known` are the names from before it, and `seated` those at the table after it.

    >>> relabelling("Dev", "Ann", known=["Ann", "Dev"], seated=["Ann"])
    {'Dev': 'Ann', 'Ann': 'the other Ann'}
    >>> relabelling("Ann", "Dev", known=["the other Ann", "Ann"], seated=["Dev"])
    {'Ann': 'Dev', 'the other Ann': 'Ann'}
    """
    absent = (name for name in known if name != old and (name == new or name not in seated))
    changes, others = {old: new}, {name.casefold(): name for name in absent}
    if old.casefold() == new.casefold():
        return changes
    while holder := others.pop(new.casefold(), None):
        changes[holder] = new = namesake(holder)
    if displaced := others.get(namesake(old).casefold()):
        changes[displaced] = old
    return changes
