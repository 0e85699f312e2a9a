"""Everything that speaks and listens, behind calls that never block.

    say ─▶ Narrator ─▶ Playback ─▶ speaker       microphone ─▶ EchoGuard ─▶ Listener ─▶ post
              │           └──────────▶ Played ───────────────────┘
            Voice ◀─ Rehearser ◀─ prepare, rehearse

The narrator, the rehearser, playback and the listening loop each have a thread. The voice, the
listener and the two devices each have a process, which is killed and replaced if it fails.
"""

import sys
import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from host.core.errors import UserError
from host.core.sound import Cue, CueStarted, Devices, Expect, SoundEvent
from host.speech.audio import power_db
from host.speech.clips import Clips
from host.speech.devices.device import Device
from host.speech.devices.playback import Playback
from host.speech.doctor.checks import Check, running_devices, running_model
from host.speech.doctor.timing import time_hearing, time_voice
from host.speech.echo import EchoGuard
from host.speech.echo.played import Played
from host.speech.faults import Faults
from host.speech.kept import PLAIN_VOICE, Kept
from host.speech.listening.ears import Ears, ListeningLoop
from host.speech.listening.recognition import NOTHING, Recognition
from host.speech.settings import FASTEST, LOUDEST, QUIETEST, SLOWEST, SpeechSettings
from host.speech.soundcheck.floor import Equipment, Floor
from host.speech.synthesis.cues import CueRenderer
from host.speech.synthesis.narrator import Narrator
from host.speech.synthesis.rehearsal import Rehearser
from host.speech.synthesis.voice import Voice

# A reply crosses four threads, and at Python's usual 5 ms each would wait for a busy event loop.
SWITCH_SECONDS = 0.001
HEAD_START_SECONDS = 3.0  # The recogniser loads once the greeting has begun, or after this long.
SPEED_STEP = 0.15


class SoundSystem:
    def __init__(
        self,
        settings: SpeechSettings,
        *,
        models: Path,
        data: Path,
        post: Callable[[SoundEvent], None],
        fail: Callable[[UserError], None],
        listen: bool,
        speak: bool,
        notice: Callable[[str], None] | None = None,
    ) -> None:
        """The callbacks are called from any thread, and must return at once.

        With a `notice`, nothing is raised and `fail` is never called. Whatever is missing or
        damaged gives way to something that works, and `notice` gets a sentence to say about it.
        """
        faults, played = Faults(fail, notice), Played()
        self.kept = kept = Kept(settings, models, data)
        settings = kept.settings
        self.models, self.data, self.music = models, data, settings.music
        self._speaks, self._closed = speak, False
        self._floor = Floor(post)
        self._expected, self._ticking = NOTHING, False  # What the session last asked for.
        self._first_cue_started = threading.Event()
        self._devices, self._devices_lock = Devices(), threading.Lock()
        self._clips = Clips(data / "names")
        self._guard = EchoGuard(played, interrupting=settings.interrupting)
        self._listening: ListeningLoop | None = None
        if listen:
            recognition = Recognition(settings, models, faults, self._go_deaf)
            self._listening = ListeningLoop(
                kept.device("microphone", data, faults),
                Ears(self._guard, recognition, self._clips, self._post),
                lambda present: self._change(microphone=present),
            )
        self._speaker = kept.device("speaker", data, faults)
        if not speak:  # Every cue then ends at once, and the voice is never started.
            self._speaker.close()
            settings = replace(settings, voice=PLAIN_VOICE)
        self._playback = Playback(
            self._speaker, played, self._listening, self._post, lambda on: self._change(speaker=on)
        )
        self._voice = Voice(settings, models, data, faults)
        self._renderer = CueRenderer(self._voice, self._clips)
        self._rehearser = Rehearser(self._voice, self._renderer)
        self._narrator = Narrator(self._renderer, self._rehearser, self._playback)
        self._playback.volume, self._renderer.speed = settings.volume, settings.speed

    @property
    def level(self) -> float:
        """The microphone's recent level in dBFS: -120 for silence, or with no microphone."""
        return self._listening.level if self._listening else power_db(0)

    @property
    def rehearsed(self) -> bool:
        """Whether all that was given to `prepare` and `rehearse` has been seen to."""
        return self._rehearser.finished

    @property
    def volume(self) -> int:
        """The volume runs from 1 to 10. Setting it past either end sets it to that end."""
        return self._playback.volume

    @volume.setter
    def volume(self, volume: int) -> None:
        self._playback.volume = min(max(volume, QUIETEST), LOUDEST)
        self.kept.choose(volume=self.volume)

    @property
    def speed(self) -> float:
        """The speed runs from 0.5 to 2, and 1 is usual. Setting it stops at those ends."""
        return self._renderer.speed

    @speed.setter
    def speed(self, speed: float) -> None:
        self._renderer.speed = min(max(round(speed, 2), SLOWEST), FASTEST)
        self.kept.choose(speed=self.speed)

    @property
    def voices(self) -> list[str]:
        """The names of the installed voices. The last is pyttsx3."""
        return list(self.kept.voice_files())

    @property
    def voice(self) -> str:
        """The voice in use. Setting it to one that is not in `voices` raises UserError."""
        return self.kept.voice

    @voice.setter
    def voice(self, name: str) -> None:
        if name != self.voice:
            self.kept.choose_voice(name)
            self._voice.use(self.kept.settings)

    @property
    def equipment(self) -> Equipment | None:
        """What a sound check needs, or None unless the host both speaks and listens."""
        if not (self._speaks and (listening := self._listening)):
            return None
        calls = self._narrator.say, self._listen_for, listening.recognition.reload
        return Equipment(self._speaker, listening.device, self._guard, *calls)

    @contextmanager
    def lent_to(self, post: Callable[[SoundEvent], None]) -> Iterator[None]:
        """Within this block `post` gets what is heard, and the session's cues wait."""
        with self._floor.lent_to(post):
            self._playback.tick(False)
            self._listen_for(NOTHING)
            # These two wait for the floor, and then put back what the session had asked for.
            self.tick(self._ticking)
            self.expect(self._expected)
            yield

    def start(self) -> Devices:
        """Opens the devices that are there. The models go on loading in the background."""
        sys.setswitchinterval(SWITCH_SECONDS)
        _start_thread("rehearsal", self._rehearser.run)
        if self._speaks and not self._voice.has_stored_lines:
            self._rehearser.warm_up()  # The greeting will need the engine.
        # One after the other: PortAudio's search opens each device, and would find the other busy.
        self._devices = found = Devices(
            speaker=_open(self._speaker) if self._speaks else None,
            microphone=_open(self._listening.device) if self._listening else None,
        )
        if listening := self._listening:
            seconds = HEAD_START_SECONDS if found.speaker else 0
            listening.recognition.load_in_background(lambda: self._first_cue_started.wait(seconds))
            _start_thread("listening", listening.run)
        _start_thread("playback", self._playback.run)
        _start_thread("narrator", self._narrator.run)
        return found

    def say(self, cue: Cue) -> None:
        self._floor.when_free(lambda: self._narrator.say(cue))

    def hush(self) -> None:
        self._floor.when_free(self._narrator.hush)

    def tick(self, on: bool) -> None:
        self._ticking = on
        self._floor.when_free(lambda: self._playback.tick(on))

    def prepare(self, cues: Sequence[Cue]) -> None:
        """Renders these while idle, likeliest first, in place of the last list."""
        if self._speaks:
            self._rehearser.prepare(cues)

    def rehearse(self, cues: Sequence[Cue]) -> None:
        """Stores each part of these when there is nothing else to do, in place of the last list."""
        if self._speaks:
            self._rehearser.rehearse(cues)

    def expect(self, expect: Expect) -> None:
        self._expected = expect
        self._floor.when_free(lambda: self._listen_for(expect))

    def louder(self) -> None:
        self.volume += 1

    def quieter(self) -> None:
        self.volume -= 1

    def faster(self) -> None:
        self.speed += SPEED_STEP

    def slower(self) -> None:
        self.speed -= SPEED_STEP

    def checks(self) -> list[Check]:
        """The doctor's findings for the parts in use. This call blocks, to read the mixer."""
        models, devices = [], []
        if self._speaks:
            models.append(running_model("voice", self._voice))
            devices.append(self._speaker)
        if self._listening:
            models.append(running_model("recogniser", self._listening.recognition))
            devices.append(self._listening.device)
        silent = self._devices.microphone is False
        return [*models, *running_devices(devices, self._guard, silent=silent)]

    def report(self) -> list[Check]:
        """The `checks`, and timings of a second voice and recogniser. It blocks for a while."""
        voice = time_voice(self.kept.settings, self.models)
        timings = voice.check, *time_hearing(self.kept.settings, self.models, voice)
        return [*self.checks(), *(replace(one, name=f"{one.name}-time") for one in timings)]

    def forget_clips(self, keep: Collection[str] = ()) -> None:
        self._clips.forget(keep)

    def close(self) -> None:
        self._closed = True
        for part in self._playback, self._narrator, self._rehearser, self._voice, self._listening:
            if part:
                part.close()

    def _listen_for(self, expect: Expect) -> None:
        if self._listening:
            self._listening.recognition.expect = expect

    def _post(self, event: SoundEvent) -> None:
        if isinstance(event, CueStarted):
            self._first_cue_started.set()
        if not self._closed:
            self._floor.post(event)

    def _go_deaf(self) -> None:
        if self._listening:
            self._listening.close()
        self._change(microphone=False)

    def _change(self, **presence: bool) -> None:
        with self._devices_lock:
            before, self._devices = self._devices, replace(self._devices, **presence)
            if self._devices != before:
                self._post(self._devices)


def _open(device: Device) -> bool:
    if not device.open():
        device.log_problem()
    return device.format is not None


def _start_thread(name: str, run: Callable[[], None]) -> None:
    threading.Thread(target=run, name=name, daemon=True).start()
