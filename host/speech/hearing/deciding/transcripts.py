"""Writes down a guest's turn, and reads it: by the templates, or else by the learned layer."""

from enum import IntEnum
from typing import NamedTuple

from host.core.resemblance import resemblance
from host.core.sound import Expect, Heard, Missed
from host.core.text import fold
from host.speech.hearing.deciding.mending import mended
from host.speech.hearing.deciding.rules import TurnRules
from host.speech.hearing.recognisers.guesses import best_guess
from host.speech.hearing.recognisers.recogniser import Recogniser, Samples


class Called(IntEnum):
    """Whether the search for wake phrases has found one in a turn."""

    NO = 0
    MAYBE = 1
    SURELY = 2


class TurnReading(NamedTuple):
    result: Heard | Missed | None = None
    is_side_talk: bool = False  # The turn was clearly heard, and was not for the host.
    is_call: bool = False  # The turn was a wake phrase, and nothing more.
    unclear: bool = False  # Its words couldn't be made out.
    text: str = ""

    @property
    def sure(self) -> bool:
        return isinstance(self.result, Heard) and self.result.sure

    @property
    def trails_off(self) -> bool:
        """Whether the recogniser wrote it as if more would follow."""
        return self.text.endswith(",")


class TranscriptReader(NamedTuple):
    expect: Expect
    called: Called
    awake: bool
    rules: TurnRules

    def transcribe(self, recogniser: Recogniser, samples: Samples) -> TurnReading:
        guess = best_guess(recogniser, samples, self._likely_words())
        words = guess.text.split()
        return self._read_all(words, guess.score / max(1, len(words)))._replace(text=guess.text)

    def _likely_words(self) -> frozenset[str]:
        """A recogniser has no other reason to prefer the players' names and the answers."""
        answers = (p for p, meaning in self.expect.bare.items() if meaning.startswith("choice:"))
        wake = self.expect.wake if self.called is Called.SURELY else ()
        phrases = (*self.expect.names, *(phrase for phrase in answers if " " not in phrase), *wake)
        return frozenset(fold(" ".join(phrases)).split())

    def _read_all(self, words: list[str], clarity: float) -> TurnReading:
        """Reads what follows the wake phrase, if there is one, or else all the words."""
        expect, rules = self.expect, self.rules
        asking = bool(expect.sentences and not expect.record)
        if any(self._is_only(fold(" ".join(words)), fold(wake), asking) for wake in expect.wake):
            return TurnReading(is_call=True)
        likeness, end = _wake_in(words, expect.wake)
        if self.called is Called.SURELY or likeness >= rules.plain_wake:
            return self._read(words[end:], clarity, woken=True)
        comes_first = any(end <= len(wake.split()) for wake in expect.wake)
        if self.called and comes_first and likeness >= rules.opening_wake:
            request = self._read(words[end:], clarity, woken=True)
            if _is_request(request.result):
                return request
        if self.awake or asking:
            return self._read(words, clarity, woken=self.awake)
        return TurnReading()

    def _is_only(self, said: str, wake: str, asking: bool) -> bool:
        ends_right = asking and said.endswith(f" {wake.split()[-1]}")
        enough = self.rules.lone_wake if ends_right else self.rules.plain_wake
        return len(said.split()) == len(wake.split()) and resemblance(said, wake) >= enough

    def _read(self, words: list[str], clarity: float, *, woken: bool) -> TurnReading:
        expect, rules, token = self.expect, self.rules, self.expect.token
        if expect.understanding is None or len(words) < (1 if woken else rules.fewest_words):
            return TurnReading()
        if clarity < rules.act_nats:
            return TurnReading(Missed(token, woken=True) if woken else None, unclear=True)
        text, templates = " ".join(words), expect.woken_sentences if woken else expect.sentences
        if woken and templates and (meant := mended(text, templates, expect.names, rules)):
            return TurnReading(Heard(token, meant[1], meant[0]))
        if meaning := templates and templates.read(text):
            return TurnReading(Heard(token, meaning, fold(text)))
        doubt = min(rules.most_doubt, rules.least_doubt - clarity)
        result = expect.understanding.read(token, text, woken=woken, doubt=doubt)
        if isinstance(result, Missed) and not result.addressed:
            return TurnReading()
        return TurnReading(result, is_side_talk=result is None)


def _is_request(said: Heard | Missed | None) -> bool:
    """Chat is no proof of a request, since any remark at all passes for it."""
    return isinstance(said, Heard) and said.sure and not said.meaning.startswith("chat")


def _wake_in(words: list[str], wake: tuple[str, ...]) -> tuple[float, int]:
    """Finds the words most like a wake phrase. Returns how like it they are, and where they end."""

    def likeness(end: int) -> float:
        starts = ((max(0, end - len(phrase.split())), phrase) for phrase in wake)
        return max((resemblance(fold(" ".join(words[at:end])), p) for at, p in starts), default=0)

    end = max(range(len(words) + 1), key=likeness)
    return likeness(end), end
