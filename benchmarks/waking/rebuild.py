"""Trains the spotters of the default wake phrases, into the package.

    python -m benchmarks.waking.rebuild

They learn from eSpeak and two Piper voices, against the tuning half of the recorded talk. The
third Piper voice, the café and the other half of the talk are kept for measuring.
"""

from functools import cache

from benchmarks.hearing import sounds, voices
from host.speech.hearing.wake.spotter import BUILT_IN, file_name
from host.speech.settings import SpeechSettings
from host.speech.wake_training.speakers import espeak_speaker, piper_speaker
from host.speech.wake_training.trainer import SceneCounts, Trainer, levelled

VOICES = ("en_US-ljspeech-medium", "en_US-john-medium")
CAUTION = 3.0  # Taken off their scores, because "host" is an everyday word at a party.


@cache
def talk(half):
    """Sentences and coffee orders. No speaker of a sentence is in both halves."""
    sentences = [sounds.read(sentence.file) for sentence in sounds.read_sentences(half)]
    return sentences + sounds.chatter(half)


def background():
    return levelled(talk("tune"), sounds.AUDIO)


def main():
    for model in VOICES:
        voices.say("Hello.", voices.Voice(model, 1.0, 1.0))  # This fetches it.
    pipers = [piper_speaker(voices.CACHE / f"{model}.onnx") for model in VOICES]
    trainer = Trainer([espeak_speaker(), *pipers], background(), SceneCounts(900, 450, 300))
    for phrase in SpeechSettings().wake_phrases:
        spotter = trainer.train(phrase)
        spotter._replace(output_bias=spotter.output_bias - CAUTION).save(
            BUILT_IN / file_name(phrase)
        )
        print("Trained", phrase, flush=True)


if __name__ == "__main__":
    main()
