"""Runs the sound check with the game held, and changes the voice."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import ExitStack
from itertools import pairwise

from host.app.hub import LoopHub
from host.config import Config
from host.core.errands import Errand
from host.speech.soundcheck.dialogue import SoundCheck
from host.speech.soundcheck.interview import Interview
from host.speech.system import SoundSystem
from host.speech.wording import label

log = logging.getLogger(__name__)


class SoundErrands:
    def __init__(
        self,
        config: Config,
        sound: SoundSystem,
        hub: LoopHub,
        report: Callable[[dict[str, object]], None],
    ) -> None:
        self._config, self._sound, self._hub, self._report = config, sound, hub, report
        self._check: asyncio.Task[None] | None = None

    @property
    def offered(self) -> dict[Errand, Callable[[], None]]:
        errands: dict[Errand, Callable[[], None]] = {Errand.CHANGE_VOICE: self.change_voice}
        return errands | ({Errand.CHECK_SOUND: self.check_sound} if self._sound.equipment else {})

    def change_voice(self) -> None:
        sound, voices = self._sound, self._sound.voices
        if len(voices) > 1:
            sound.voice = dict(pairwise(voices)).get(sound.voice, voices[0])
        self._hub.notice(label("new_voice" if len(voices) > 1 else "only_voice"))

    def check_sound(self, *, first: bool = False) -> None:
        """The check takes the floor at once, so what the session says next is heard afterwards."""
        config, equipment = self._config, self._sound.equipment
        if equipment is None or (self._check and not self._check.done()):
            return
        interview = Interview(equipment, config.speech.wake_phrases, self._report)
        check = SoundCheck(self._sound, equipment, interview)
        held = ExitStack()
        held.enter_context(self._hub.held())
        held.enter_context(self._sound.lent_to(interview.post))
        self._check = asyncio.create_task(self._run(check, held, first=first))

    async def greet_a_new_owner(self) -> None:
        if not self._sound.kept.record.checked:
            self.check_sound(first=True)
            await asyncio.sleep(0)  # The check's greeting goes before the session's.

    def close(self) -> None:
        if self._check:
            self._check.cancel()

    async def _run(self, check: SoundCheck, held: ExitStack, *, first: bool) -> None:
        with held:
            try:
                await check.run(first=first)
            except Exception:
                log.exception("The sound check failed, so the party goes on without it.")
