"""Who gets in: the room code, and the seats' tokens."""

import hashlib
import math
import secrets
import time
from collections.abc import Callable

from msgspec import Struct
from starlette.requests import Request

from host.core.requests import Claim, Free, Hub
from host.core.text import skeleton
from host.remotes.web.messages import SeatGrant, SeatRequest
from host.remotes.web.replies import Rejected, label

FREE_GUESSES = 10
SECONDS_PER_GUESS = 30


class Caller(Struct, frozen=True):
    """Who sent a request. Both fields are None for someone who has no seat."""

    name: str | None = None
    token: str | None = None


class Guesses:
    """Each address may get the code wrong a few times, and then only now and then."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._forgiven_at: dict[str, float] = {}

    def wait_for(self, address: str) -> int:
        """Returns the seconds until this address may try again."""
        debt = self._forgiven_at.get(address, -math.inf) - self._clock()
        return math.ceil(max(0, debt - (FREE_GUESSES - 1) * SECONDS_PER_GUESS))

    def missed(self, address: str) -> None:
        now = self._clock()
        self._forgiven_at = {who: at for who, at in self._forgiven_at.items() if at > now}
        self._forgiven_at[address] = self._forgiven_at.get(address, now) + SECONDS_PER_GUESS


class Door:
    """Grants seats, and works out who is calling. A stranger gets `Rejected`."""

    def __init__(
        self, hub: Hub, code: str, address: Callable[[], str], has_phone: Callable[[str], bool]
    ) -> None:
        self._hub = hub
        self.code, self.address, self._has_phone = code, address, has_phone
        self._claimed_at: dict[str, str] = {}  # The host's address when each token was granted.
        self._guesses = Guesses()
        self._last_token: dict[str, str] = {}
        self._dismissed: set[str] = set()

    def claim(self, request: Request, wish: SeatRequest) -> SeatGrant:
        self._check_code(request, str(wish.code))
        secret = wish.retry_key or secrets.token_hex()
        token = hashlib.sha256(f"{secret}:{wish.name}".encode()).hexdigest()[:32]
        if self._hub.seat_of(token) is None:
            self._free_if_stranded(wish.name)
            self._hub.submit(Claim(wish.name, token))
            self._claimed_at[token] = self.address()
        return SeatGrant(self.holder(token), token)

    def seat(self, request: Request) -> Caller:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            raise Rejected("no_token")
        return Caller(self.holder(token.strip()), token.strip())

    def viewer(self, request: Request) -> Caller:
        if "authorization" in request.headers:
            return self.seat(request)
        if "code" not in request.query_params:
            raise Rejected("no_token", label("refused_no_token_or_code"))
        self._check_code(request, request.query_params["code"])
        return Caller()

    def holder(self, token: str) -> str:
        if name := self._hub.seat_of(token):
            self._last_token[name] = token
            return name
        raise Rejected("dismissed" if token in self._dismissed else "unknown_token")

    def dismiss(self, name: str) -> None:
        """Remembers that this seat's token was ended on purpose, so its page stays out."""
        if token := self._last_token.pop(name, None):
            self._dismissed.add(token)

    def rename(self, old: str, new: str) -> None:
        if token := self._last_token.pop(old, None):
            self._last_token[new] = token

    def _free_if_stranded(self, name: str) -> None:
        """A browser keeps its token by address, so it loses it when the host changes network."""
        view, address = self._hub.view(None), self.address()
        moved = {self._hub.seat_of(key) for key, at in self._claimed_at.items() if at != address}
        for seat in view.seats:
            is_stranded = seat.name in moved and not self._has_phone(seat.name)
            if is_stranded and view.first_seat and skeleton(seat.name) == skeleton(name):
                self._hub.submit(Free(view.first_seat, seat.name))

    def _check_code(self, request: Request, code: str) -> None:
        address = request.client.host if request.client else ""
        # The right code waits too, or the limit would not slow a search down.
        if wait := self._guesses.wait_for(address):
            raise Rejected("too_many_guesses", headers={"Retry-After": str(wait)}, seconds=wait)
        if not secrets.compare_digest(code.strip().encode(), self.code.encode()):
            self._guesses.missed(address)
            raise Rejected("wrong_code")
