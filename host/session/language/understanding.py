"""The learned layer: how likely each meaning is that this moment allows, and what comes of that."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from host.core.examples import SIDE_TALK
from host.core.phrases import NO, YES
from host.core.sound import Heard, Missed, Sentences
from host.core.subjects import EMPTY_WORDS, stem
from host.session.language.binding import bind
from host.session.language.details import Details
from host.session.language.lexicon import LEXICON
from host.session.language.moment import Moment
from host.session.language.quantities import VALUES
from host.session.language.sentence import PLAYER, THING, Sentence, sentence_of, words_of
from host.session.language.targets import Enough, Option, Prior, Targets, targets_at
from host.session.language.topics import ORDINALS

if TYPE_CHECKING:
    from host.session.language.reader import Reader

PICK = "pick"  # The examples in which a stand-in is picked.
RESULTS = {"choice:same", "choice:different"}
UNCLEAR = "unclear"  # For the host, but nothing that it can do now.


class Odds:
    """How much likelier than in the examples, beside `targets.Prior`."""

    SIDE_TALK, SIDE_TALK_WOKEN = 1.3, 0.02
    SIDE_TALK_PER_DOUBT = 80.0  # A room is full of talk, and misheard it can look like anything.
    OUT_OF_PLACE = 0.15


class Chance:
    CHECK, CHECK_WOKEN = 0.4, 0.25  # From here, it is worth "more time, was that?".
    SIDE_TALK = 0.5
    ADDRESSED = 0.15  # With side talk less likely than this, someone awaits a reply.
    EACH_OF_TWO = 0.8
    NEGLIGIBLE = 0.002  # No time is spent on its details.


class Likeness:
    """Of two words' meanings, from 0 to 1."""

    LEAST, MARGIN = 0.5, 0.1
    SPELLING = 0.92  # Of their letters: all but one in seven or more.


class Guess(NamedTuple):
    meaning: str
    chance: float
    enough: float = Enough.USUAL

    @property
    def is_deed(self) -> bool:
        return self.meaning not in (SIDE_TALK, UNCLEAR)

    @property
    def is_answer(self) -> bool:
        return self.meaning.startswith("choice:")

    @property
    def sure(self) -> bool:
        return self.is_deed and self.chance >= self.enough


@dataclass(frozen=True)
class Understanding:
    """It pickles small, and loads its models in whichever process first uses it."""

    books: tuple[tuple[str, Path], ...]
    encoder: Path | None
    moment: Moment
    no_answers: Sentences

    def read(
        self, token: int, text: str, *, woken: bool, doubt: float = 0.0
    ) -> Heard | Missed | None:
        """None for side talk. `doubt` takes what is enough that share of the way to certainty."""
        if sort := self.no_answers.read(text):
            addressed = sort == "unclear"
            return Missed(token, text, addressed, woken) if addressed or woken else None
        guesses = self.weigh(text, woken=woken)
        if not woken:
            guesses = _scaled(guesses, SIDE_TALK, 1 + Odds.SIDE_TALK_PER_DOUBT * doubt)
        aside = next(guess.chance for guess in guesses if guess.meaning == SIDE_TALK)
        best = next((guess for guess in guesses if guess.is_deed), Guess(UNCLEAR, 0.0))
        addressed = woken or aside < Chance.ADDRESSED
        if best.chance >= best.enough + doubt * (1 - best.enough):
            return Heard(token, self._both(text, woken=woken) or best.meaning, text)
        if aside >= Chance.SIDE_TALK and not woken:
            return None
        if both := self._both(text, woken=woken):
            return Heard(token, both, text)
        if best.chance >= (Chance.CHECK_WOKEN if woken else Chance.CHECK):
            return Heard(token, best.meaning, text, sure=False, addressed=addressed)
        return Missed(token, text, addressed, woken)

    def weigh(self, text: str, *, woken: bool) -> list[Guess]:
        """Likeliest first. Their chances add up to one."""
        whole = self._weigh_whole(text, woken=woken)
        if whole[0].is_answer and (rest := self._after_the_options(text)) is not None:
            last = self._weigh_whole(rest, woken=woken)
            is_settled = last[0].is_answer and last[0].sure
            return last if is_settled else [Guess(UNCLEAR, 1.0), Guess(SIDE_TALK, 0.0)]
        *dropped, rest = re.split(rf"\b(?:{LEXICON.second_thought})\b", text.lower())
        if whole[0].is_answer and any(map(words_of, dropped)) and words_of(rest):
            last = self._weigh_whole(rest, woken=woken)
            return last if last[0].is_answer and last[0].sure else whole
        return whole

    def prepare(self) -> None:
        self._reader.chances(["hello"], self.moment.book)

    def details(self, text: str, kind: str) -> Details:
        return self._details(sentence_of(text, self.moment.table), kind)

    def meaning_as(self, kind: str, text: str) -> str | None:
        """What the line means, if it is known to be of that kind."""
        option = self._bound(kind, self.details(text, kind), self._targets[True])
        return option and option.meaning

    def __reduce__(self) -> tuple[Any, ...]:
        return Understanding, (self.books, self.encoder, self.moment, self.no_answers)

    @cached_property
    def _reader(self) -> "Reader":
        from host.session.language.reader import reader  # The greeting doesn't wait for numpy.

        return reader(self.books, self.encoder)

    @cached_property
    def _targets(self) -> dict[bool, Targets]:
        known = self._reader.known_targets
        return {woken: targets_at(self.moment, known, woken=woken) for woken in (False, True)}

    def _after_the_options(self, text: str) -> str | None:
        """What follows "same or different", which only says the question back."""
        choices = self.moment.ask.choices if self.moment.ask else ()
        keywords = [" ".join(words_of(p)) for choice in choices for p in choice.phrases[:1]]
        option = f"({'|'.join(map(re.escape, filter(None, keywords)))})"
        said = " ".join(words_of(text))
        found = re.search(rf"\b{option} (?:{LEXICON.either}) {option}\b", said)
        is_echo = found and found[1] != found[2] and found[1] not in VALUES
        return said[found.end() :] if found and is_echo else None

    def _weigh_whole(self, text: str, *, woken: bool) -> list[Guess]:
        sentence = sentence_of(text, self.moment.table)
        plain = self._guesses(sentence, sentence.words, woken=woken)
        is_request = plain[0].sure and not plain[0].meaning.startswith(("choice:", "earlier:"))
        for reworded in self._rewordings(sentence):
            guesses = self._guesses(*reworded, woken=woken)
            if guesses[0].is_deed and not (is_request and guesses[0].is_answer):
                return guesses
        return plain

    def _details(self, sentence: Sentence, kind: str) -> Details:
        return Details(sentence, kind, self._reader.roles(sentence, kind), self.moment.table)

    def _guesses(self, sentence: Sentence, words: Sequence[str], *, woken: bool) -> list[Guess]:
        targets = self._targets[woken]
        weights: dict[str, float] = defaultdict(float)
        enough: dict[str, float] = {}
        opening = self._yes_or_no(sentence, targets)
        for kind, chance in self._reader.chances(words, self.moment.book).items():
            if kind == SIDE_TALK:
                weights[SIDE_TALK] += chance * (Odds.SIDE_TALK_WOKEN if woken else Odds.SIDE_TALK)
            elif chance < Chance.NEGLIGIBLE:
                weights[UNCLEAR] += chance * Odds.OUT_OF_PLACE
            elif option := self._bound(kind, self._details(sentence, kind), targets):
                weights[option.meaning] += chance * option.prior
                enough[option.meaning] = option.enough
            elif self._lacks_a_name(kind, targets):
                weights[UNCLEAR] += chance * Prior.ANSWER
            elif self._is_chat(kind):  # Nobody has called the host, so it is for another guest.
                weights[SIDE_TALK] += chance
            elif opening and self._reader.targets(kind, self.moment.book):
                weights[opening.meaning] += chance
                enough[opening.meaning] = opening.enough
            else:
                weights[UNCLEAR] += chance * Odds.OUT_OF_PLACE
        total = sum(weights.values())
        guesses = (Guess(m, weight / total, enough.get(m, 1.0)) for m, weight in weights.items())
        return sorted(guesses, key=lambda guess: -guess.chance)

    def _bound(self, kind: str, details: Details, targets: Targets) -> Option | None:
        return bind(kind, self._reader.targets(kind, self.moment.book), details, targets)

    def _yes_or_no(self, sentence: Sentence, targets: Targets) -> Option | None:
        """What opens "no, it's just the four of us" counts if the rest fits nothing else."""
        first = "".join(sentence.said[:1])
        kind = YES[0] if first in YES else NO[0] if first in NO else None
        return bind(kind, [f"any.{kind}"], self._details(sentence, kind), targets) if kind else None

    def _lacks_a_name(self, kind: str, targets: Targets) -> bool:
        """As in "it goes to my husband", which is an answer all the same."""
        return kind == "player" and "any.player" in targets

    def _is_chat(self, kind: str) -> bool:
        targets = self._reader.targets(kind, self.moment.book)
        return bool(targets) and targets[0].startswith("woken.")

    def _both(self, text: str, *, woken: bool) -> str | None:
        """Two things in one breath, such as "turn it up and read that again"."""
        words = text.split()
        joins = [at for at, word in enumerate(words) if word.lower() in LEXICON.joiners]
        for at in joins[:2]:
            halves = " ".join(words[:at]), " ".join(words[at + 1 :])
            if min(at, len(words) - at - 1) < 2:
                continue
            first, second = (self.weigh(half, woken=woken)[0] for half in halves)
            if all(g.is_deed and g.chance >= Chance.EACH_OF_TWO for g in (first, second)):
                meanings = first.meaning, second.meaning
                theirs = LEXICON.others & set(words_of(halves[1]))  # "...and they were the same"
                if _may_share_a_breath(*meanings) or (theirs and {*meanings} <= RESULTS):
                    return "\n".join(meanings)
        return None

    def _rewordings(self, sentence: Sentence) -> Iterator[tuple[Sentence, Sequence[str]]]:
        """Each is a sentence to find the details in, and the words to classify."""
        ask, targets = self.moment.checked or self.moment.ask, self._targets[False]
        # A word from a choice's card is its keyword: "the robot one" is "the second one".
        subjects = {
            stem(word): choice.phrases[0]
            for choice in (ask.choices if ask else ())
            for word in dict(choice.slots).get("word", ())
        }
        for before, word, after in zip(*(sentence.said[at:] for at in range(3)), strict=False):
            if subjects and (before, after) == ("the", "one") and stem(word) not in subjects:
                subjects |= self._nearest_subject(word, subjects)
        by_keyword = sentence._replace(said=tuple(subjects.get(stem(w), w) for w in sentence.said))
        if by_keyword != sentence:
            yield by_keyword, by_keyword.words
        keywords = [p for choice in (ask.choices if ask else ()) for p in choice.phrases[:1]]
        respelt = sentence._replace(said=tuple(_respelt(word, keywords) for word in sentence.said))
        if respelt != sentence:
            yield respelt, respelt.words
        # A stand-in does for a choice that has no examples, and for a nickname.
        things = (o for name in self._reader.targets(PICK, "") for o in targets.get(name, ()))
        stand_ins = {" ".join(words_of(p)): THING for each in things for p in each.slots["thing"]}
        stand_ins |= dict.fromkeys(LEXICON.kin if "any.player" in targets else (), PLAYER)
        text = f" {' '.join(sentence.words)} "
        for phrase in sorted(filter(None, stand_ins), key=len, reverse=True):
            text = text.replace(f" {phrase} ", f" {stand_ins[phrase]} ")
        if tuple(text.split()) != sentence.words:
            yield sentence, text.split()

    def _nearest_subject(self, word: str, subjects: dict[str, str]) -> dict[str, str]:
        """The card may only say "haunt" where a guest says "the ghost one"."""
        if word in EMPTY_WORDS or word in ORDINALS:
            return {}
        likeness = self._reader.likeness(word, subjects)
        best = max(likeness, key=likeness.__getitem__)
        rival = max((v for s, v in likeness.items() if subjects[s] != subjects[best]), default=0)
        is_clear = likeness[best] >= max(Likeness.LEAST, rival + Likeness.MARGIN)
        return {stem(word): subjects[best]} if is_clear else {}


def _respelt(word: str, keywords: list[str]) -> str:
    """A long keyword with a letter left out is still that keyword."""
    longer = [keyword for keyword in keywords if len(keyword) == len(word) + 1]
    return next(iter(get_close_matches(word, longer, cutoff=Likeness.SPELLING)), word)


def _scaled(guesses: list[Guess], meaning: str, odds: float) -> list[Guess]:
    weights = [guess.chance * (odds if guess.meaning == meaning else 1) for guess in guesses]
    return [g._replace(chance=w / sum(weights)) for g, w in zip(guesses, weights, strict=True)]


def _may_share_a_breath(first: str, second: str) -> bool:
    """Not two answers to one question, nor a pleasantry or an excuse beside a request."""
    slight = ("chat", "who:", "name", "pause", "standing:table:wait", "earlier:", "standing:told")
    if first.startswith(slight) or second.startswith((*slight, "choice:")):
        return False
    return (first.rpartition(":")[0] or first) != (second.rpartition(":")[0] or second)
