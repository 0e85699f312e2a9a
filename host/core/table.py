"""Who is at the table, and how each of them can answer."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from host.core.errors import Refused
from host.core.phrases import ALIASES
from host.core.text import fold, skeleton, tidy
from host.core.wording import kit_label

MAX_PLAYERS = 12
MAX_NAME_LENGTH = 40

Teams = tuple[tuple[str, ...], ...]


class Player(Struct, frozen=True):
    name: str
    alias: str
    clip: str = ""  # Their recorded name, if they gave it by voice.
    spellings: tuple[str, ...] = ()  # Other ways in which the recogniser writes their name.


class Reach(Struct, frozen=True):
    voice: bool = True  # Answers can be spoken, or typed in place of speech.
    microphone: bool = False  # The host can hear the room, and so can find a lull.
    phones: frozenset[str] = frozenset()
    buttons: frozenset[str] = frozenset()
    brief: bool = False  # The table wants no patter.
    phones_off: bool = False  # No phone can join, so none is to be offered.

    def has_phone(self, name: str) -> bool:
        """Whether they answer by phone. With no voice to fall back on, every seat must."""
        return not self.voice or name in self.phones

    def has_device(self, name: str) -> bool:
        return self.has_phone(name) or name in self.buttons

    def renaming(self, name: str, player: Player) -> Self:
        both = (self.phones, self.buttons)
        phones, buttons = (frozenset(swap_name(names, name, player)) for names in both)
        return replace(self, phones=phones, buttons=buttons)


class Table(Struct, frozen=True, dict=True):  # The dict holds its cached property.
    """The players, in the order of their seats.

    >>> table = Table.of(["Ann", "Ben", "Cat", "Dev", "Eve"])
    >>> table.pairing("Ann", "Cat").in_teams().teams
    (('Ann', 'Cat'), ('Ben', 'Dev', 'Eve'))
    """

    players: tuple[Player, ...] = ()
    reach: Reach = Reach()
    teams: Teams = ()  # Partners who chose each other.

    @classmethod
    def of(cls, names: Iterable[str]) -> Self:
        table = cls()
        for name in names:
            table = table.seating(table.newcomer(name))
        return table

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def adds_up(self) -> bool:
        """Whether nobody is here twice, and partners are all seated. A damaged save may fail."""
        seated, paired = set(self.names), [name for team in self.teams for name in team]
        once = len(seated) == len(self.names) and len(set(paired)) == len(paired)
        return once and seated.issuperset(paired) and all(self.teams)

    def find(self, name: str) -> Player | None:
        wanted = tidy(name).casefold()
        return next((player for player in self.players if player.name.casefold() == wanted), None)

    def newcomer(self, name: str | None = None, clip: str = "") -> Player:
        """A player who could sit here. With no name, they go by their alias."""
        if len(self.players) >= MAX_PLAYERS:
            raise Refused("table_full", kit_label("refuse_table_full", most=MAX_PLAYERS))
        if name is not None:
            name = self._checked(tidy(name))
        taken = {fold(word) for player in self.players for word in (player.name, player.alias)}
        free = [alias for alias in ALIASES if fold(alias) not in taken]
        own = [alias for alias in free if name and fold(alias) == fold(name)]
        # Players named after animals can use up the aliases.
        alias = next(iter(own + free), name or kit_label("guest", number=len(self.players) + 1))
        return Player(name or alias, alias, clip)

    def seating(self, player: Player) -> Self:
        return replace(self, players=(*self.players, player))

    def without(self, name: str, successor: Player | None = None) -> Self:
        seats = (successor if player.name == name else player for player in self.players)
        teams = (swap_name(team, name, successor) for team in self.teams)
        return replace(
            self,
            players=tuple(player for player in seats if player),
            teams=tuple(team for team in teams if len(team) > 1),
        )

    def relabelled(self, label: Callable[[str], str]) -> Self:
        players = tuple(replace(player, name=label(player.name)) for player in self.players)
        return replace(self, players=players, teams=tuple(tuple(map(label, t)) for t in self.teams))

    def pairing(self, *names: str) -> Self:
        """Makes these players a team. Whoever they leave behind has no partner."""
        rest = (tuple(name for name in team if name not in names) for team in self.teams)
        return replace(self, teams=(*(team for team in rest if len(team) > 1), names))

    def in_teams(self) -> Self:
        return replace(self, teams=teams_at(self))

    def ways_to_name(self, names: Iterable[str]) -> tuple[str, ...]:
        """These players' names, aliases and spellings, less any that is another's real name."""
        players = [player for player in self.players if player.name in names]
        others = [*(p.alias for p in players), *(way for p in players for way in p.spellings)]
        real = {player.name.casefold() for player in self.players}
        return (*(p.name for p in players), *(way for way in others if way.casefold() not in real))

    def _checked(self, name: str) -> str:
        if not skeleton(name):
            raise Refused("bad_name", kit_label("refuse_empty_name"))
        if len(name) > MAX_NAME_LENGTH:
            raise Refused("bad_name", kit_label("refuse_long_name", most=MAX_NAME_LENGTH))
        if self.find(name) or skeleton(name) in map(skeleton, self.names):
            raise Refused("seat_taken", kit_label("refuse_same_name", name=name))
        return name


def pair_up(names: tuple[str, ...]) -> Teams:
    """Neighbours pair up, and an odd one out makes the last team three."""
    pairs = [names[at : at + 2] for at in range(0, len(names) - 1, 2)]
    if pairs and len(names) % 2:
        pairs[-1] += names[-1:]
    return tuple(pairs)


def teams_at(table: Table) -> Teams:
    """Puts everyone in a team. Chosen partners stay together, and neighbours pair up."""
    chosen = {name for team in table.teams for name in team}
    thirds = tuple(name for team in table.teams for name in team[2:])
    loose = (*(name for name in table.names if name not in chosen), *thirds)
    odd = loose[-1:] if len(loose) % 2 else ()
    teams = [*(team[:2] for team in table.teams), *pair_up(loose[: len(loose) - len(odd)])]
    teams.sort(key=lambda team: table.names.index(team[0]))
    if odd and teams:
        home = next((team[:2] for team in table.teams if odd[0] in team), teams[-1])
        teams[teams.index(home)] += odd
    return tuple(teams)


def swap_name(names: Iterable[str], name: str, successor: Player | None) -> tuple[str, ...]:
    """The names after someone leaves, with their successor, if any, in their place."""
    if successor:
        return tuple(successor.name if each == name else each for each in names)
    return tuple(each for each in names if each != name)
