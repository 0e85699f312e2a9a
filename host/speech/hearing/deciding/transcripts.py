"""Writes down a guest's turn, and reads it: by the templates, or else by the learned layer."""

from enum import IntEnum
from typing import NamedTuple

from host.core.resemblance import resemblance
from host.core.sound import Expect, Heard, Missed
from host.core.text import fold
from host.speech.hearing.deciding.mending import mended
from host.speech.hearing.recognisers.guesses import best_guess
from host.speech.hearing.recognisers.recogniser import Recogniser, Samples


class Clear:
    """A transcript's log-probability for each word."""

    TO_ACT = -1.0
    TO_TRUST = -0.6  # With less, it may have misheard, so it doesn't claim to have heard.


class Like:
    """How like a wake phrase some words of a transcript are, from 0 to 1."""

    PLAIN = 0.95  # It needs no spotter.
    ALONE = 0.6  # Nor does this, as a whole reply to a question that ends right: "a host".
    OPENING = 0.7  # It bears out a doubtful call, if it comes first and a clear request follows.


FEWEST_WORDS = 2  # A lone word is for the keyword search, which weighs its sound.
LEAST_DOUBT, MOST_DOUBT = 0.1, 0.6  # Of any transcript.


class Call(IntEnum):
    """What the search for wake phrases has made of a turn."""

    NONE = 0
    DOUBTFUL = 1
    SURE = 2


class Transcript(NamedTuple):
    result: Heard | Missed | None = None
    is_side_talk: bool = False  # It was clearly heard to be.
    goes_on: bool = False  # It was written as if more would follow.
    unclear: bool = False  # Its words couldn't be made out.
    is_call: bool = False  # It was a wake phrase, and nothing more.
    text: str = ""

    @property
    def sure(self) -> bool:
        return isinstance(self.result, Heard) and self.result.sure


def read_turn(
    recogniser: Recogniser, samples: Samples, expect: Expect, call: Call, *, awake: bool
) -> Transcript:
    guess = best_guess(recogniser, samples, _likely_words(expect, call))
    words = guess.text.split()
    read = _read_any_call(words, guess.score / max(1, len(words)), expect, call, awake)
    return read._replace(goes_on=guess.text.endswith(","), text=guess.text)


def _read_any_call(
    words: list[str], clarity: float, expect: Expect, call: Call, awake: bool
) -> Transcript:
    if any(_is_only(fold(" ".join(words)), fold(phrase), expect) for phrase in expect.wake):
        return Transcript(is_call=True)
    likeness, end = _wake_in(words, expect.wake)
    if call is Call.SURE or likeness >= Like.PLAIN:
        return _read(words[end:], clarity, expect, woken=True)
    opens = likeness >= Like.OPENING and any(end <= len(each.split()) for each in expect.wake)
    if call and opens and _is_request(request := _read(words[end:], clarity, expect, woken=True)):
        return request
    if awake or (expect.sentences and not expect.record):
        return _read(words, clarity, expect, woken=awake)
    return Transcript()


def _is_only(said: str, wake: str, expect: Expect) -> bool:
    ends_right = expect.sentences and not expect.record and said.endswith(f" {wake.split()[-1]}")
    same_length = len(said.split()) == len(wake.split())
    return same_length and resemblance(said, wake) >= (Like.ALONE if ends_right else Like.PLAIN)


def _read(words: list[str], clarity: float, expect: Expect, *, woken: bool) -> Transcript:
    if expect.understanding is None or len(words) < (1 if woken else FEWEST_WORDS):
        return Transcript()
    unheard = Transcript(Missed(expect.token, woken=True) if woken else None, unclear=True)
    if clarity < Clear.TO_ACT:
        return unheard
    text, templates = " ".join(words), expect.woken_sentences if woken else expect.sentences
    if woken and templates and (meant := mended(text, templates, expect.names)):
        return Transcript(Heard(expect.token, meant[1], meant[0]))
    if meaning := templates and templates.read(text):
        return Transcript(Heard(expect.token, meaning, fold(text)))
    doubt = min(MOST_DOUBT, LEAST_DOUBT - clarity)
    read = Transcript(expect.understanding.read(expect.token, text, woken=woken, doubt=doubt))
    if not read.sure and clarity < Clear.TO_TRUST:
        return unheard
    if isinstance(read.result, Missed) and not read.result.addressed:
        return Transcript()
    return read._replace(is_side_talk=read.result is None)


def _is_request(read: Transcript) -> bool:
    """Any remark at all passes for chat."""
    result = read.result
    return isinstance(result, Heard) and result.sure and not result.meaning.startswith("chat")


def _likely_words(expect: Expect, call: Call) -> frozenset[str]:
    """The players' names and the answers, which a recogniser has no other reason to prefer."""
    answers = (p for p, meaning in expect.bare.items() if meaning.startswith("choice:"))
    wake = expect.wake if call is Call.SURE else ()
    phrases = (*expect.names, *(phrase for phrase in answers if " " not in phrase), *wake)
    return frozenset(fold(" ".join(phrases)).split())


def _wake_in(words: list[str], wake: tuple[str, ...]) -> tuple[float, int]:
    """How like a wake phrase the likeliest words are, and where they end."""

    def likeness(end: int) -> float:
        starts = ((max(0, end - len(phrase.split())), phrase) for phrase in wake)
        return max((resemblance(fold(" ".join(words[at:end])), p) for at, p in starts), default=0)

    end = max(range(len(words) + 1), key=likeness)
    return likeness(end), end
