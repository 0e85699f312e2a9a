"""Runs each native library of the speech path once, and fails unless its result is right.

It has no time limits to speak of, so that it can run under emulation: see emulated_pi.sh.
"""

import argparse
import platform
import sys
from pathlib import Path

import numpy as np

from host.core.sound import Expect, Heard
from host.speech.audio import (
    BLOCK_SAMPLES,
    EAR_RATE,
    VOICE_RATE,
    from_pcm,
    level_db,
    mastered,
    resample,
)
from host.speech.devices.streams import MicrophoneStream, SpeakerStream
from host.speech.echo.canceller import Canceller
from host.speech.hearing import open_listener
from host.speech.settings import SpeechSettings
from host.speech.spoken import spoken
from host.speech.synthesis.choice import find_piper
from host.speech.synthesis.engines import Piper, Pyttsx3

SETTINGS = SpeechSettings(recogniser="moonshine")
QUESTION = Expect(
    1, {"same": "same", "different": "different"}, {"pause": "pause"}, SETTINGS.wake_phrases
)
SAID = (
    ("pyttsx3", "Different.", "different"),
    ("pyttsx3", "Excuse me host, pause.", "pause"),
    ("Piper", "Different.", "different"),
)
TAKES = 3  # Piper never says a line the same way twice.


def said_by(engine, text):
    pcm, rate = engine.render(spoken(text))
    return resample(mastered(from_pcm(pcm), rate), VOICE_RATE, EAR_RATE)


def meanings(listener, speech):
    room = np.pad(speech, 2 * EAR_RATE)
    room += np.random.default_rng(0).normal(0, 0.001, len(room))
    return [event.meaning for event in listener.feed(room) if isinstance(event, Heard)]


def checks(models):
    engines = {"pyttsx3": Pyttsx3()}
    if models:
        engines["Piper"] = Piper(find_piper(SpeechSettings(voice="piper"), models))
    listener = open_listener(SETTINGS, models or Path("no models folder"))
    listener.expect(QUESTION)
    for name, text, meaning in SAID:
        if engine := engines.get(name):
            takes = (meanings(listener, said_by(engine, text)) for _ in range(TAKES))
            yield f"{name} says, and Moonshine understands: {text}", [meaning] in takes

    played = said_by(engines["pyttsx3"], "It is 1997, and the prize is $300. " * 2)
    played = played[: len(played) // BLOCK_SAMPLES * BLOCK_SAMPLES]
    echo = np.roll(played, 500) / 2
    left = Canceller().process(echo, played)
    yield "An echo is cancelled", level_db(left[-EAR_RATE:]) < level_db(echo[-EAR_RATE:]) - 20

    speaker, microphone = SpeakerStream(), MicrophoneStream()
    speaker.open(""), microphone.open("")
    yield "PortAudio records and plays", bool(microphone.read(25)[0] and speaker.position().block)

    import vosk

    yield "Vosk's library loads", vosk.SetLogLevel(-1) is None


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--piper", type=Path, metavar="MODELS", help="a folder with a Piper voice")
    print(f"Python {platform.python_version()} on {platform.machine()}", flush=True)
    failed = False
    for name, passed in checks(parser.parse_args().piper):
        print(f"{'ok' if passed else 'FAILED':8}{name}", flush=True)
        failed |= not passed
    sys.exit(failed)


if __name__ == "__main__":
    main()
