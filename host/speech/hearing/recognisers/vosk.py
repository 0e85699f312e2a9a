"""Vosk, with a grammar for each question.

Its grammar is only a bag of words, into which it forces any speech. So other speech is given
somewhere to go, and the whole transcript must then be a sentence of ours. It gives no likelihood
that can be compared between clips, only each transcript's share among those that survived.
"""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import vosk

from host.core.grammar import GRAMMAR
from host.core.text import fold, tidy
from host.speech.hearing.recognisers.grammar import START, UNFINISHED, ClipReading, Grammar
from host.speech.hearing.recognisers.guesses import Guess
from host.speech.hearing.recognisers.recogniser import RATE, Match, Samples
from host.speech.hearing.recognisers.spellings import WORDS, letters

ENDINGS = [ending.partition("'")[2] for ending in GRAMMAR.contractions]
UNKNOWN = "[unk]"
UNKNOWN_SPELLINGS = (UNKNOWN, "<UNK>", "<unk>", "[UNK]")  # Each model spells it its own way.
STRAYS = (UNKNOWN, *WORDS.decoys)  # Other speech is written as these.
CONTRACTION = re.compile(f"(.+?)({'|'.join(ENDINGS)})")
ALTERNATIVES = 10
# These turn a meaning's share into a score for the bars in `verdict`. Vosk prunes so hard that a
# share of 1 is no proof. Half is under every short word's bar, and three quarters is over "yeah"'s.
SHARES, SCORES = (0.0, 0.5, 0.7, 1.0), (-14.0, -5.0, -1.4, -0.4)
BLIP_SECONDS = 0.15  # At an utterance's edge, a stray word this brief is a breath or a click.
WORD_SECONDS, LETTER_SECONDS = 0.5, 0.15  # No word lasts longer than this, with each letter's time.


class _Word(NamedTuple):
    text: str
    seconds: float


class _Transcript(NamedTuple):
    words: tuple[_Word, ...]
    share: float


class Vosk:
    name = "vosk"

    def __init__(self, folder: Path) -> None:
        vosk.SetLogLevel(-2)
        self._model = vosk.Model(str(folder))
        self._decoder_for = lru_cache(maxsize=8)(self._new_decoder)

    def match(self, samples: Samples, grammar: Grammar, *, amid_talk: bool) -> list[Match]:
        result = _decode(self._decoder_for(grammar), samples)
        return read_results([result], grammar, amid_talk=amid_talk)

    def guesses(self, samples: Samples) -> list[Guess]:
        """Guesses use words of the lexicon, so a name learnt from them can be heard again."""
        return [
            Guess(" ".join(word.text for word in words), float(np.log(share + 1e-9)))
            for words, share in _transcripts(_decode(self._decoder_for(None), samples))
        ]

    def transcribe(self, samples: Samples) -> str:
        return self.guesses(samples)[0].text

    def _new_decoder(self, grammar: Grammar | None) -> Any:
        listed = [json.dumps(self._word_list(grammar), ensure_ascii=False)] if grammar else []
        decoder = vosk.KaldiRecognizer(self._model, RATE, *listed)
        decoder.SetWords(True)
        decoder.SetMaxAlternatives(ALTERNATIVES)
        return decoder

    def _word_list(self, grammar: Grammar) -> list[str]:
        """Keywords go in whole, to teach Vosk their order. The words of sentences go in singly."""
        phrases = [phrase for part in grammar.phrases.values() for phrase in part]
        loose = grammar.vocabulary - set(fold(" ".join(phrases)).split())
        words = [way for word in sorted(loose) for way in _with_apostrophes(word)]
        known = filter(None, map(self._in_lexicon, (*phrases, *words, *WORDS.decoys)))
        return [*dict.fromkeys(known), *filter(self._knows, UNKNOWN_SPELLINGS)]

    def _knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)

    def _in_lexicon(self, phrase: str) -> str | None:
        """Vosk would drop an unknown word in silence, and listen for the rest of the phrase."""
        written = re.findall(r"[\w']+", tidy(phrase).lower().replace("’", "'"))
        for words in (written, fold(phrase).split()):
            if words and all(map(self._knows, words)):
                return " ".join(words)
        return None


def read_results(results: list[str], grammar: Grammar, *, amid_talk: bool) -> list[Match]:
    """Returns the readings in Vosk's JSON. Transcripts that mean the same add up."""
    shares: dict[tuple[str, str], float] = {}
    likeliest: dict[tuple[str, str], tuple[ClipReading, float]] = {}
    for words, share in (each for result in results for each in _transcripts(result)):
        readings = _readings(words, grammar, amid_talk=amid_talk)
        for key, found in {(r.wake, r.meaning): (r, cost) for r, cost in readings.items()}.items():
            shares[key] = shares.get(key, 0.0) + share
            likeliest.setdefault(key, found)
    return [
        Match(reading, float(np.interp(shares[key], SHARES, SCORES)) - cost)
        for key, (reading, cost) in likeliest.items()
    ]


def _decode(decoder: Any, samples: Samples) -> str:
    decoder.AcceptWaveform((samples.clip(-1, 1) * 32767).astype(np.int16).tobytes())
    return str(decoder.FinalResult())


def _transcripts(result: str) -> list[_Transcript]:
    """The likeliest comes first. Vosk's "confidence" is a log-likelihood on no fixed scale."""
    parsed = json.loads(result)
    alternatives = parsed.get("alternatives") or [parsed]
    likelihoods = np.array([each.get("confidence", 0.0) for each in alternatives])
    shares = np.exp(likelihoods - np.logaddexp.reduce(likelihoods)).tolist()
    transcripts = []
    for alternative, share in zip(alternatives, shares, strict=True):
        found = [
            word | {"word": UNKNOWN} if word["word"] in UNKNOWN_SPELLINGS else word
            for word in alternative.get("result", [])
        ]
        words = tuple(_Word(word["word"], word["end"] - word["start"]) for word in found)
        # A result without alternatives has a share for each word instead.
        own = [word.get("conf", 1.0) for word in found if word["word"] not in STRAYS]
        transcripts.append(_Transcript(words, share * min(own, default=1.0)))
    return transcripts


def _readings(
    words: tuple[_Word, ...], grammar: Grammar, *, amid_talk: bool
) -> dict[ClipReading, float]:
    """Reads the transcript as it stands, and also without the blips at its edges."""
    texts = [" ".join(map(_plausible, kept)) for kept in _trimmings(words)]
    found: dict[ClipReading, float] = {}
    for text in reversed(texts):
        for reading, cost in grammar.read(text, amid_talk=amid_talk).items():
            found[reading] = min(cost, found.get(reading, cost))
    if any(grammar.unfinished(grammar.advance(START, letters(text))) for text in texts):
        found[UNFINISHED] = 0.0
    return dict(sorted(found.items(), key=lambda item: not item[0].amid_talk))


def _trimmings(words: tuple[_Word, ...]) -> Iterator[tuple[_Word, ...]]:
    blips = [word.seconds <= BLIP_SECONDS and word.text in STRAYS for word in words]
    for start in range(1 + any(blips[:1])):
        for end in range(1 + any(blips[-1:])):
            yield words[start : len(words) - end]


def _plausible(word: _Word) -> str:
    """A keyword that was stretched over a whole sentence is unknown speech."""
    longest = WORD_SECONDS + LETTER_SECONDS * len(letters(word.text))
    return word.text if word.seconds <= longest else UNKNOWN


def _with_apostrophes(word: str) -> Iterator[str]:
    """Sentences come folded, but Vosk's lexicon has "let's" and "we're"."""
    yield word
    if contraction := CONTRACTION.fullmatch(word):
        yield "'".join(contraction.groups())
