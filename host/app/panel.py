"""The owner's panel, wired to the live sound and the data folder."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING

from host.app.deck_box import DeckBox
from host.remotes.web.panel import Finding, Health, Levels, SoundRequest
from host.remotes.web.replies import Rejected

if TYPE_CHECKING:
    from host.speech.sound import Sound


class OwnersPanel:
    def __init__(
        self, data: Path, decks: DeckBox, *, speaking: "Sound | None", listening: "Sound | None"
    ) -> None:
        self.decks = decks
        self._data, self._speaking, self._listening = data, speaking, listening

    def levels(self) -> Levels:
        speaking, listening = self._speaking, self._listening
        return Levels(
            speaking.volume if speaking else None,
            speaking.speed if speaking else None,
            round(listening.level, 1) if listening else None,
        )

    def adjust(self, wanted: SoundRequest) -> None:
        if self._speaking is None:
            raise Rejected(409, "no_speaker", "The host was started with no speaker.")
        self._speaking.volume = wanted.volume or self._speaking.volume
        self._speaking.speed = wanted.speed or self._speaking.speed

    async def health(self) -> Health:
        return await asyncio.to_thread(self._check)

    def _check(self) -> Health:
        from host.app.health import check_data  # A host with no sound starts without NumPy.

        sound = self._speaking or self._listening
        checks = (*(sound.checks() if sound else ()), check_data(self._data))
        return Health(tuple(Finding(c.name, c.status, c.detail, c.cure) for c in checks))
