"""The owner's panel, wired to the live sound, the data folder and the appliance."""

import asyncio
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from host.app.appliance import Appliance
from host.app.deck_box import DeckBox
from host.app.report import write_report
from host.core.errors import UserError
from host.remotes.web.panel import Finding, Health, Levels, Report, SoundRequest
from host.remotes.web.replies import Rejected

if TYPE_CHECKING:
    from host.speech.doctor.checks import Check
    from host.speech.system import SoundSystem


class OwnersPanel:
    def __init__(
        self,
        data: Path,
        decks: DeckBox,
        *,
        speaking: "SoundSystem | None",
        listening: "SoundSystem | None",
        machine: Appliance | None = None,
    ) -> None:
        self.decks, self.machine = decks, machine
        self._data, self._speaking, self._listening = data, speaking, listening
        self._sound = speaking or listening
        self._reporting = asyncio.Lock()  # Two timings at once would spoil each other.
        if machine:
            machine.has_panel = True

    def levels(self) -> Levels:
        speaking, listening = self._speaking, self._listening
        return Levels(
            speaking.volume if speaking else None,
            speaking.speed if speaking else None,
            round(listening.level, 1) if listening else None,
            speaking.voice if speaking else None,
            tuple(speaking.voices) if speaking else (),
            appliance=self.machine is not None,
        )

    def adjust(self, wanted: SoundRequest) -> None:
        if self._speaking is None:
            raise Rejected(409, "no_speaker", "The host was started with no speaker.")
        if wanted.voice is not None:
            try:
                self._speaking.voice = wanted.voice
            except UserError as error:
                raise Rejected(422, "unknown_voice", str(error)) from None
        if wanted.volume:
            self._speaking.volume = wanted.volume
        if wanted.speed:
            self._speaking.speed = wanted.speed

    async def health(self) -> Health:
        checks = await self._checks(timed=False)
        return Health(tuple(Finding(c.name, c.status, c.detail, c.cure) for c in checks))

    async def report(self, names: Sequence[str]) -> Report:
        async with self._reporting:
            checks = await self._checks(timed=True)
        return Report(await asyncio.to_thread(write_report, checks, self._data, names))

    async def _checks(self, *, timed: bool) -> list["Check"]:
        from host.app.health import check_data, check_network  # They bring in NumPy.

        def blocking() -> Iterator["Check"]:
            if self._sound:
                yield from self._sound.report() if timed else self._sound.checks()
            yield check_data(self._data)

        checks = await asyncio.to_thread(lambda: list(blocking()))
        return checks + (await check_network(self.machine.helper) if self.machine else [])
