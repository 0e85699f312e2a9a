"""What the sound check asks, and what it does about each answer. Every question lapses."""

import asyncio
import logging
from contextlib import closing
from itertools import product
from typing import cast

from host.core.errors import UserError
from host.core.phrases import NO, YES
from host.speech.devices.device import OPEN_SECONDS, Device
from host.speech.devices.mixer import raise_low, step_microphone
from host.speech.doctor import comparison
from host.speech.doctor.checks import Check, microphone_fault
from host.speech.echo import EchoState
from host.speech.hearing.choice import RECOGNISERS, has_vosk, stored_winner
from host.speech.soundcheck.floor import Equipment
from host.speech.soundcheck.interview import Interview, Stopped, until
from host.speech.system import SoundSystem
from host.speech.wording import keywords
from host.speech.worker import Worker, WorkerFailed

log = logging.getLogger(__name__)

ANSWER_SECONDS = 6.0
PLUG_IN_SECONDS = 20.0
MARKING_SECONDS = 300.0
MOST_PAIRS = 4  # Four pairs of speaker and microphone cover two USB cards that go both ways.
MOST_RETRIES = 3  # Someone who was heard badly is asked to say hello again this often.
MOST_VOLUME_STEPS = 10
MOST_SILENT_TRIALS = 3

HELLO = {"hello": keywords["hello"]}
VOLUME = {
    "fine": YES + keywords["fine"],
    "louder": NO + keywords["louder"],
    "quieter": keywords["quieter"],
}


class SoundCheck:
    def __init__(self, sound: SoundSystem, equipment: Equipment, interview: Interview) -> None:
        self._sound, self._equipment = sound, equipment
        self._say, self._ask = interview.say, interview.ask
        self._devices = equipment.speaker, equipment.microphone
        self._retries = MOST_RETRIES
        self._why_unheard = "nobody"  # The line that best explains the last silence.

    async def run(self, *, first: bool) -> None:
        """A first check is noted only at its end, so a power cut in the middle repeats it."""
        speaker, guard = self._equipment.speaker, self._equipment.guard
        if not first:  # The owner may have just plugged something in, or muted it by mistake.
            for device in self._devices:
                await _reopen(device, device.passed_over)
                if device.format and device.format.mixer is not None:
                    await asyncio.to_thread(raise_low, device.format.mixer, device.kind)
        await self._say("welcome" if first else "again")
        if not speaker.format:
            await self._say("no_speaker")
            return
        answered = False
        try:
            answered = await self._has_microphone() and await self._find_the_owner()
            if answered and guard.interrupting and guard.state is EchoState.LEARNING:
                await self._say("echo")
            if answered and not first and has_vosk(self._sound.models):
                await self._offer_comparison()
            await self._say("all_set" if answered else "carrying_on")
        except Stopped:
            answered = True
        if first or not answered:
            await self._say("how_to_repeat")
        # A Pi's jack plays with nothing in it, so the greeting may have reached nobody.
        form = speaker.format
        if answered or guard.delay is not None or (form and not form.stopgap):
            self._sound.kept.note(checked=True)

    async def _has_microphone(self) -> bool:
        if not self._equipment.microphone.format:
            await self._say("no_microphone")
            if not await until(lambda: self._equipment.microphone.format, PLUG_IN_SECONDS):
                await self._say("still_no_microphone")
                return False
        return True

    async def _find_the_owner(self) -> bool:
        """Tries each speaker with each microphone, and then the usual pair once more."""
        before = [device.passed_over for device in self._devices]
        choices = [device.choices for device in self._devices]
        pairs = list(product(*choices))[:MOST_PAIRS]
        for attempt, pair in enumerate(pairs + pairs[:1]):
            for device, name, names, was in zip(self._devices, pair, choices, before, strict=True):
                others = was if name == names[0] else tuple(n for n in names if n != name)
                if others != device.passed_over:
                    await _reopen(device, others)
            # A late hello may answer the speaker before, so a new one needs a second answer.
            greeted = await self._hello("say_hello_again" if attempt else "say_hello")
            if greeted and (await self._set_volume() or pair == pairs[0]):
                self._sound.kept.note(passed_over={d.kind: d.passed_over for d in self._devices})
                return True
        await self._say(self._why_unheard)
        return False

    async def _hello(self, key: str) -> bool:
        """Asks for a hello, and mends the microphone's level. Returns whether one was heard."""
        heard = False
        while True:
            reply = await self._ask(key, HELLO, ANSWER_SECONDS)
            heard |= reply.meaning is not None
            fault = microphone_fault(reply.samples)
            if not reply.spoke:
                self._why_unheard = fault if fault in ("zeros", "noisy") else "nobody"
                return heard
            if self._retries and fault and await self._mend(fault):
                await self._say(f"{fault}_mended")
            elif heard:
                await self._say("heard")
                if fault and fault != "zeros":
                    await self._say(fault)
                return True
            elif self._retries:
                await self._say(fault or "unclear")
            else:
                return False
            self._retries -= 1

    async def _mend(self, fault: str) -> bool:
        form = self._equipment.microphone.format
        if fault not in ("faint", "clips") or not form or form.mixer is None:
            return False
        data, up = self._sound.data, fault == "faint"
        return await asyncio.to_thread(step_microphone, form.mixer, form.name, data, up=up)

    async def _set_volume(self) -> bool:
        """Moves the volume until the owner is content. Returns whether anyone answered."""
        sound = self._sound
        for step in range(MOST_VOLUME_STEPS):
            reply = await self._ask("and_now" if step else "loud_enough", VOLUME, ANSWER_SECONDS)
            if reply.meaning in (None, "fine"):
                return bool(step or reply.meaning)
            before, louder = sound.volume, reply.meaning == "louder"
            sound.volume += 1 if louder else -1
            if sound.volume == before:
                await self._say("loudest" if louder else "quietest")
                break
        return True

    async def _offer_comparison(self) -> None:
        settings = self._sound.kept.settings
        reply = await self._ask("offer_comparison", {"yes": YES, "no": NO}, ANSWER_SECONDS)
        if reply.meaning != "yes":
            return
        trials = comparison.trials(settings)
        check = await self._compare(trials)
        if check is None or check.status == "fail":
            await self._say("no_result")
            return
        marks = {name: int(check.figures[f"{name}_right"]) for name in RECOGNISERS}
        await self._say(
            "result", trials=sum(trial.kind != "side_talk" for trial in trials), **marks
        )
        self._equipment.reload_recogniser()
        winner = str(stored_winner(self._sound.models)).capitalize()
        await self._say("will_use" if check.status == "ok" else "settings_overrule", winner=winner)

    async def _compare(self, trials: list[comparison.Trial]) -> Check | None:
        await self._say("comparison_begins")
        takes, silent = [], 0
        for trial in trials:
            reply = await self._ask("trial", {}, trial.seconds, phrase=trial.words)
            takes.append(reply.samples)
            silent += not reply.spoke
            if silent == MOST_SILENT_TRIALS:
                return None
        await self._say("judging")
        # A process of its own gives back the memory of both models.
        settings, models = self._sound.kept.settings, self._sound.models
        with closing(Worker(f"{comparison.__name__}:Contest", settings, models)) as marker:
            try:
                check = await asyncio.to_thread(
                    marker.call, "judge", takes, timeout=MARKING_SECONDS
                )
            except (UserError, WorkerFailed) as error:
                log.warning("The recognisers couldn't be compared: %s", error)
                return None
        return cast(Check, check)


async def _reopen(device: Device, passed_over: tuple[str, ...]) -> None:
    if device.format and device.format.card is not None:  # A sound server picks for itself.
        device.pass_over(passed_over)
        await until(lambda: not device.due_to_reopen, 2 * OPEN_SECONDS)
