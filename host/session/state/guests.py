"""Who is who tonight: the id behind each name, and which names a rename changes."""

from collections.abc import Iterable

from msgspec.structs import replace

from host.core.people import People, first_id, namesake, relabelling
from host.core.storage import Directory, GuestCard, Regulars
from host.session.state.party import Party


class Guests:
    def __init__(self, regulars: Regulars | None) -> None:
        self._directory = regulars if isinstance(regulars, Directory) else None
        self.restore(Party(""))

    def restore(self, party: Party) -> None:
        lasting = self._directory.people if self._directory else People()
        self._people = People(lasting.names | party.people)
        self._seen, self._strangers = dict.fromkeys(party.people), party.strangers

    def save(self, party: Party) -> Party:
        return replace(party, people=self._tonight, strangers=self._strangers)

    @property
    def _tonight(self) -> dict[str, str]:
        """The names of all who have had a seat in this party, by id."""
        return {person: self._people.names[person] for person in self._seen}

    def id_of(self, name: str) -> str:
        return self._people.id_of(name)

    def ids_of(self, name: str) -> frozenset[str]:
        """A regular who was taken for a stranger at first has two ids."""
        return frozenset(id for id, n in self._tonight.items() if n.casefold() == name.casefold())

    def name_of(self, person: str) -> str | None:
        return self._people.name_of(person)

    def names_of(self, people: Iterable[str]) -> tuple[str, ...]:
        return tuple(filter(None, map(self.name_of, people)))

    def meet(self, names: tuple[str, ...]) -> None:
        self._strangers |= {self.id_of(name) for name in names if not self._people.knows(name)}
        self._people = self._people.meeting(names)
        self._seen |= dict.fromkeys(map(self.id_of, names))

    def rename(self, old: str, new: str, seated: tuple[str, ...]) -> dict[str, str]:
        """Returns each name that has changed, with what it is now.

        A stranger who takes the name of a regular not seen tonight is that regular, misheard.
        """
        is_stranger = self.id_of(old) in self._strangers
        known = self._tonight if is_stranger else self._people.names
        changes = relabelling(old, new, known.values(), seated)
        self._people = self._people.relabelled(changes)
        return changes

    def remember(self) -> None:
        if self._directory:
            self._directory.know(self._people)

    def forget(self) -> None:
        """Forgets all but tonight's guests, who must keep their seats."""
        self._people, self._strangers = People(self._tonight), frozenset(self._seen)

    def signed(self, guest: GuestCard) -> GuestCard:
        """The card as it is stored, with its author's id."""
        return replace(guest, author=self.id_of(guest.by))

    def credited(self, guest: GuestCard) -> GuestCard:
        """The card as it is shown, under the name that its author has now."""
        author, by = guest.author or first_id(guest.by), guest.by
        if by and self._people.knows(by):
            by = namesake(by)  # Unless the author is known, that is someone else.
        return replace(guest, by=self.name_of(author) or by, author="")
