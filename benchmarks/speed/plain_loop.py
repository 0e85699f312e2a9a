"""The baseline for the reply gap: wait for silence, transcribe, synthesise, play.

It uses the host's own voice detector, model and voice, and prints a line at each step.
"""

import argparse
import os
from pathlib import Path

import sounddevice

from benchmarks.hearing.baseline import PlainListener
from benchmarks.live import add_voice_flag
from host.core.sound import Expect
from host.speech.audio import EAR_RATE, from_pcm
from host.speech.hearing.choice import open_recogniser
from host.speech.settings import SpeechSettings
from host.speech.synthesis.choice import find_piper
from host.speech.synthesis.engines import Piper, Pyttsx3

REPLIES = {"same": "The same, so no point.", "different": "Different, that's a point."}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_voice_flag(parser)
    piper = parser.parse_args().piper
    voice = Piper(find_piper(SpeechSettings(), Path(piper))) if piper else Pyttsx3()
    recogniser = open_recogniser(SpeechSettings(), Path(os.devnull, "none"))
    while True:
        listener = PlainListener(recogniser)
        listener.expect(Expect(0, {word: word for word in REPLIES}, {}, ()))
        with sounddevice.InputStream(EAR_RATE, channels=1, dtype="float32") as microphone:
            print("listening", flush=True)
            while not (heard := listener.feed(microphone.read(512)[0][:, 0])):
                pass
        print("heard", flush=True)
        pcm, rate = voice.render(REPLIES[heard[0].meaning])
        sounddevice.play(from_pcm(pcm), rate, blocking=True)


if __name__ == "__main__":
    main()
