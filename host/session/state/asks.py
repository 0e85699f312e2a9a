"""Numbers the open asks. A number is never used twice, so a late answer can't land on the next."""

from host.core.prompts import Ask
from host.session.state.party import Party

RECEIPTS_KEPT = 200

Receipt = tuple[str, str, str]  # Who, the ask's id, and the choice.


class OpenAsks:
    def __init__(self) -> None:
        self.restore(Party(""))

    def restore(self, party: Party) -> None:
        self._made, self._numbers, self._receipts = (
            party.asks_made,
            party.ask_numbers,
            party.receipts,
        )
        self._asks: dict[int, Ask] = {}

    @property
    def made(self) -> int:
        return self._made

    @property
    def numbers(self) -> dict[str, int]:
        return self._numbers

    @property
    def receipts(self) -> tuple[Receipt, ...]:
        return self._receipts

    @property
    def by_id(self) -> dict[str, Ask]:
        return {ask_id(number): ask for number, ask in self._asks.items()}

    def number_of(self, ask: Ask | None) -> int:
        """0 for one that isn't open."""
        return next((number for number, each in self._asks.items() if each is ask), 0)

    def follow(self, game_number: int, asks: tuple[Ask, ...]) -> None:
        known, self._numbers, self._asks = self._numbers, {}, {}
        for ask in asks:
            key = f"{game_number}:{ask.key}"
            if key not in known:
                self._made += 1
            self._numbers[key] = known.get(key, self._made)
            self._asks[self._numbers[key]] = ask

    def renumber(self) -> None:
        """Every open ask will count as a new one."""
        self._numbers = {}

    def note(self, receipt: Receipt) -> None:
        self._receipts = (*self._receipts[1 - RECEIPTS_KEPT :], receipt)


def ask_id(number: int) -> str:
    return f"a{number}"


def standing_id(ask: Ask) -> str:
    return f"s:{ask.key}"
