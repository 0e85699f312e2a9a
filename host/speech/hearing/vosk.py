"""Vosk, with a grammar for each question.

Its grammar is only a bag of words, into which it forces any speech at full confidence. So other
speech is given somewhere to go, and the whole transcript must then be a sentence of ours.
"""

import json
import math
import re
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import vosk

from host.core.text import fold, tidy
from host.speech.hearing.grammar import Grammar
from host.speech.hearing.recogniser import RATE, Match, Samples
from host.speech.hearing.spellings import letters

UNKNOWN = "[unk]"
# Common words that sound like no answer, for chatter to be taken as.
DECOYS = (
    *("the", "and", "that", "with", "this", "have", "what", "like", "just", "about", "was"),
    *("but", "they", "you", "it", "is", "in", "of", "my", "me", "get", "really", "because"),
    *("would", "there", "people", "going", "little", "want", "make", "when", "him", "her"),
)
DOUBT = 10.0  # Its confidences crowd near 1. This puts 0.67 at the bar for a short word.
SLOWEST = 0.5, 0.15  # Seconds that a word may last, and more for each letter.


class Vosk:
    name = "vosk"

    def __init__(self, folder: Path) -> None:
        vosk.SetLogLevel(-2)
        self._model = vosk.Model(str(folder))
        self._decoder_for = lru_cache(maxsize=4)(self._new_decoder)

    def match(self, samples: Samples, grammar: Grammar, *, amid_talk: bool) -> list[Match]:
        results = _decode(self._decoder_for(grammar), samples)
        return read_results(results, grammar, amid_talk=amid_talk)

    def transcribe(self, samples: Samples) -> str:
        results = _decode(vosk.KaldiRecognizer(self._model, RATE), samples)
        return " ".join(json.loads(result)["text"] for result in results).strip()

    def _new_decoder(self, grammar: Grammar) -> Any:
        phrases = [phrase for part in grammar.phrases.values() for phrase in part]
        known = [words for phrase in (*phrases, *DECOYS) if (words := self._in_lexicon(phrase))]
        sentences = json.dumps([*dict.fromkeys(known), UNKNOWN], ensure_ascii=False)
        decoder = vosk.KaldiRecognizer(self._model, RATE, sentences)
        decoder.SetWords(True)
        return decoder

    def _in_lexicon(self, phrase: str) -> str | None:
        """Vosk would drop an unknown word in silence, and listen for the rest of the phrase."""
        written = re.findall(r"[\w']+", tidy(phrase).lower().replace("’", "'"))
        for words in (written, fold(phrase).split()):
            if words and all(self._model.vosk_model_find_word(word) >= 0 for word in words):
                return " ".join(words)
        return None


def _decode(decoder: Any, samples: Samples) -> list[str]:
    ended = decoder.AcceptWaveform((samples * 32767).astype(np.int16).tobytes())
    return [decoder.Result(), decoder.FinalResult()] if ended else [decoder.FinalResult()]


def read_results(results: list[str], grammar: Grammar, *, amid_talk: bool) -> list[Match]:
    """The sentences in Vosk's JSON for one clip."""
    words = [word for result in results for word in json.loads(result).get("result", [])]
    text = " ".join(word["word"] if _plausible(word) else UNKNOWN for word in words)
    matches = []
    for reading, cost in grammar.read(text, amid_talk=amid_talk).items():
        said = letters(reading.wake + reading.phrase)
        own = [word for word in words if letters(word["word"]) in said] or words
        confidence = min(word["conf"] for word in own)
        matches.append(Match(reading, DOUBT * math.log(max(confidence, 1e-6)) - cost))
    return matches


def _plausible(word: dict[str, Any]) -> bool:
    """A keyword that was stretched over a whole sentence isn't."""
    least, per_letter = SLOWEST
    return bool(word["end"] - word["start"] <= least + per_letter * len(letters(word["word"])))
