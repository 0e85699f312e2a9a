"""Everything that speaks and listens, behind calls that never block.

    say ─▶ Narrator ─▶ Playback ─▶ speaker        microphone ─▶ EchoGuard ─▶ Listener ─▶ post
              │           └──────────▶ Played ──────────────────────┘
            Voice

The narrator, playback and the listening loop each have a thread. The voice, the listener and the
two devices each have a process, which is killed and replaced if it fails.
"""

import sys
import threading
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from msgspec.structs import replace

from host.core.errors import UserError
from host.core.sound import Cue, Devices, Expect, SoundEvent
from host.speech.clips import Clips
from host.speech.devices.device import Device
from host.speech.devices.playback import LOUDEST, Playback
from host.speech.echo import EchoGuard
from host.speech.echo.played import Played
from host.speech.hearing import check_models
from host.speech.listening.loop import ListeningLoop
from host.speech.listening.recognition import Recognition
from host.speech.settings import SpeechSettings
from host.speech.synthesis.narrator import Narrator
from host.speech.synthesis.voice import Voice

# A reply crosses four threads, and at Python's usual 5 ms each would wait for a busy event loop.
SWITCH_SECONDS = 0.001


class Sound:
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
    ) -> None:
        """`post` and `fail` are called from other threads, and must return at once."""
        if listen:
            check_models(settings, models)
        self._deliver = post
        self._closed = False
        self._devices = Devices()
        self._devices_lock = threading.Lock()
        self._clips = Clips(data / "names")
        self._speaker = Device("speaker", settings.speaker) if speak else None
        self._microphone = Device("microphone", settings.microphone) if listen else None
        self._recognition = Recognition(settings, models, fail)
        played = Played()
        self._guard = EchoGuard(played, interrupting=settings.interrupting)
        self._listening: ListeningLoop | None = None
        if self._microphone:
            self._listening = ListeningLoop(
                self._microphone,
                self._guard,
                self._recognition,
                self._clips,
                self._post,
                lambda present: self._change(microphone=present),
            )
        self._playback = Playback(
            self._speaker, played, self._listening, self._post, lambda on: self._change(speaker=on)
        )
        self._playback.volume = settings.volume
        voice = Voice(settings, models, data, fail) if speak else None
        self._narrator = Narrator(voice, self._clips, self._playback)

    @property
    def interruptible(self) -> bool:
        """Whether guests are heard while the host speaks."""
        return self._guard.interruptible

    def start(self) -> Devices:
        """Opens the devices that are there. The models go on loading in the background."""
        sys.setswitchinterval(SWITCH_SECONDS)
        # One after the other: PortAudio's search opens each device, and would find the other busy.
        self._devices = Devices(speaker=_open(self._speaker), microphone=_open(self._microphone))
        found = self._devices
        if self._listening:
            self._recognition.load_in_background()
            _start_thread("listening", self._listening.run)
        _start_thread("playback", self._playback.run)
        _start_thread("narrator", self._narrator.run)
        return found

    def say(self, cue: Cue) -> None:
        self._narrator.say(cue)

    def hush(self) -> None:
        self._narrator.hush()

    def prepare(self, cues: Sequence[Cue]) -> None:
        """Render these while idle, likeliest first, in place of the last list."""
        self._narrator.prepare(cues)

    def expect(self, expect: Expect) -> None:
        self._recognition.expect = expect

    def louder(self) -> None:
        self._playback.volume = min(self._playback.volume + 1, LOUDEST)

    def quieter(self) -> None:
        self._playback.volume = max(self._playback.volume - 1, 1)

    def forget_clips(self, keep: Collection[str] = ()) -> None:
        self._clips.forget(keep)

    def close(self) -> None:
        self._closed = True
        self._playback.close()
        self._narrator.close()
        if self._listening:
            self._listening.close()

    def _post(self, event: SoundEvent) -> None:
        if not self._closed:
            self._deliver(event)

    def _change(self, **presence: bool) -> None:
        with self._devices_lock:
            before, self._devices = self._devices, replace(self._devices, **presence)
            if self._devices != before:
                self._post(self._devices)


def _open(device: Device | None) -> bool | None:
    if device is None:
        return None
    if not device.open():
        device.report()
    return device.format is not None


def _start_thread(name: str, run: Callable[[], None]) -> None:
    threading.Thread(target=run, name=name, daemon=True).start()
