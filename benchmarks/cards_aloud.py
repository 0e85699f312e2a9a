"""Says every built-in card, transcribes it with no hints, and lists those that come back garbled.

    python -m benchmarks.cards_aloud [DECK...] [--set speech.voice=pyttsx3]

The recogniser stands in for a guest who hears the card once. It is a poor listener, so a listed
card is one to look at, and may not be one that people would miss.
"""

import argparse
import difflib
from collections.abc import Callable
from pathlib import Path

import numpy as np

import host.games
from host.commands.options import add_config_flags, config_from
from host.config import Config
from host.core.text import fold
from host.decks import read_deck
from host.speech.audio import EAR_RATE, VOICE_RATE, from_pcm, resample
from host.speech.hearing.choice import open_recogniser
from host.speech.settings import SpeechSettings
from host.speech.spoken import spoken
from host.speech.synthesis.choice import find_piper
from host.speech.synthesis.synthesiser import Synthesiser

GARBLED = 0.15  # The share of a card's letters that came back wrong.
TAKES = 3  # Piper never says a line the same way twice.


def letters(text: str) -> str:
    """Spaces and punctuation can't be heard, and nor can the difference between 5 and five."""
    return "".join(fold(spoken(text)).split())


def error(said: str, heard: str) -> float:
    matcher = difflib.SequenceMatcher(None, letters(said), letters(heard), autojunk=False)
    edits = (edit for edit in matcher.get_opcodes() if edit[0] != "equal")
    return sum(max(a2 - a1, b2 - b1) for _, a1, a2, b1, b2 in edits) / len(letters(said))


def round_trip(config: Config) -> tuple[str, Callable[[str], str]]:
    model = find_piper(config.speech, config.models_folder)
    voice = Synthesiser(model)
    recogniser = open_recogniser(SpeechSettings(recogniser="moonshine"), config.models_folder)

    def heard(text: str) -> str:
        speech = resample(from_pcm(voice.render(spoken(text), ahead=False)), VOICE_RATE, EAR_RATE)
        return recogniser.transcribe(np.pad(speech, EAR_RATE // 4))

    return model.stem if model else "pyttsx3", heard


def measure(deck: Path, heard: Callable[[str], str]) -> None:
    texts = [card.text for card in read_deck(deck)]
    first_takes, garbled = [], 0
    for text in texts:
        transcript = heard(text)
        first_takes.append(error(text, transcript))
        retakes = (heard(text) for _ in range(TAKES - 1))
        if first_takes[-1] > GARBLED and all(error(text, take) > GARBLED for take in retakes):
            garbled += 1
            print(f"  said:  {text}\n  heard: {transcript}")
    print(
        f"{deck.name}: {len(texts)} cards, {np.mean(first_takes):.1%} of letters wrong, "
        f"{sum(take > GARBLED for take in first_takes)} garbled on the first take, "
        f"{garbled} on all {TAKES}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("decks", nargs="*", type=Path, metavar="DECK")
    add_config_flags(parser)
    args = parser.parse_args()
    voice, heard = round_trip(config_from(args))
    print(f"Voice: {voice}")
    for deck in args.decks or sorted(Path(host.games.__file__).parent.glob("*/*.tsv")):
        measure(deck, heard)


if __name__ == "__main__":
    main()
