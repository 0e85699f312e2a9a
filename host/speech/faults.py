"""What happens about a fault that only the owner can mend, such as a damaged model."""

import logging
from collections.abc import Callable

from host.core.errors import UserError
from host.speech.wording import label

log = logging.getLogger(__name__)


class Faults:
    """Deals with a fault that only the owner can mend. At a terminal, it ends the program.

    A service would only be started again, with nobody reading. So where there is a `notice` to
    say things through, the host makes do with what works, and says so.
    """

    def __init__(
        self, fail: Callable[[UserError], None], notice: Callable[[str], None] | None = None
    ) -> None:
        self.fail, self._notice = fail, notice
        self._told: set[str] = set()

    @property
    def makes_do(self) -> bool:
        return self._notice is not None

    def tell(self, cause: object, key: str) -> None:
        """Logs the cause with its cure, and has that line said. Each line is told only once."""
        if key not in self._told:
            self._told.add(key)
            log.warning("%s", cause)
            if self._notice:
                self._notice(label(key))
