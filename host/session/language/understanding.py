"""The learned layer: how likely each meaning is that this moment allows, and what comes of that."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from host.core.examples import SIDE_TALK
from host.core.prompts import Ask
from host.core.sound import Heard, Missed, Sentences
from host.core.subjects import EMPTY_WORDS, stem
from host.session.language.details import Details
from host.session.language.lexicon import LEXICON
from host.session.language.moment import PartyMoment
from host.session.language.quantities import VALUES
from host.session.language.sentence import Sentence, sentence_of, split_at, words_of
from host.session.language.targets import (
    YES_AND_NO,
    Effect,
    Enough,
    Prior,
    Targets,
    bind,
    targets_at,
)

if TYPE_CHECKING:
    from host.session.language.reader import Reader

PICK = "pick"  # The examples in which a stand-in is picked.
RESULTS = {"choice:same", "choice:different"}
UNCLEAR = "unclear"  # For the host, but nothing that it can do now.
LEAST_LIKENESS, LIKENESS_MARGIN = 0.5, 0.1  # Of two words' meanings, from 0 to 1.
SAME_SPELLING = 0.92  # Of two words' letters: all but one in seven or more.


class Threshold:
    """The chances at which the host treats a sentence differently."""

    CHECK, CHECK_WOKEN = 0.4, 0.25  # From here, it is worth "more time, was that?".
    SIDE_TALK = 0.5
    ADDRESSED = 0.15  # With side talk less likely than this, someone awaits a reply.
    EACH_OF_TWO = 0.8
    NEGLIGIBLE = 0.002  # No time is spent on the details of so unlikely a kind.


class Weighed(NamedTuple):
    """A meaning, its chance, and the chance at which the host would act on it."""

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
class LearnedLayer:
    """A `sound.Understanding`. Its models load in whichever process first uses it."""

    books: tuple[tuple[str, Path], ...]
    encoder: Path | None
    moment: PartyMoment
    no_answers: Sentences

    def read(
        self, token: int, text: str, *, woken: bool, doubt: float = 0.0
    ) -> Heard | Missed | None:
        """Gives None for side talk. With more `doubt`, a meaning needs a greater chance."""
        if sort := self.no_answers.read(text):
            addressed = sort == UNCLEAR
            return Missed(token, text, addressed, woken) if addressed or woken else None
        guesses = self.weigh(text, woken=woken)
        if not woken:
            guesses = _scaled(guesses, SIDE_TALK, 1 + Prior.SIDE_TALK_PER_DOUBT * doubt)
        aside = next(guess.chance for guess in guesses if guess.meaning == SIDE_TALK)
        best = next((guess for guess in guesses if guess.is_deed), Weighed(UNCLEAR, 0.0))
        addressed = woken or aside < Threshold.ADDRESSED
        if best.chance >= best.enough + doubt * (1 - best.enough):
            return Heard(token, self._both(text, woken=woken) or best.meaning, text)
        if aside >= Threshold.SIDE_TALK and not woken:
            return None
        if both := self._both(text, woken=woken):
            return Heard(token, both, text)
        if best.chance >= (Threshold.CHECK_WOKEN if woken else Threshold.CHECK):
            return Heard(token, best.meaning, text, sure=False, addressed=addressed)
        return Missed(token, text, addressed, woken)

    def weigh(self, text: str, *, woken: bool) -> list[Weighed]:
        """Every meaning, with the likeliest first. Their chances add up to one."""
        whole = self._weigh_whole(text, woken=woken)
        if whole[0].is_answer and (rest := self._after_the_options(text)) is not None:
            last = self._weigh_whole(rest, woken=woken)
            is_settled = last[0].is_answer and last[0].sure
            return last if is_settled else [Weighed(UNCLEAR, 1.0), Weighed(SIDE_TALK, 0.0)]
        *dropped, rest = split_at(LEXICON.second_thought, text.lower())
        if whole[0].is_answer and any(map(words_of, dropped)) and words_of(rest):
            last = self._weigh_whole(rest, woken=woken)
            return last if last[0].is_answer and last[0].sure else whole
        return whole

    def prepare(self) -> None:
        self._reader.chances((LEXICON.player,), self.moment.book)

    def details(self, text: str, kind: str) -> Details:
        return self._details(sentence_of(text, self.moment.table), kind)

    def meaning_as(self, kind: str, text: str) -> str | None:
        """What the line means, if it is known to be of that kind."""
        wanted = self._reader.targets(kind, self.moment.book)
        effect = bind(kind, wanted, self.details(text, kind), self._targets[True])
        return effect and effect.meaning

    def __reduce__(self) -> tuple[Any, ...]:
        return LearnedLayer, (self.books, self.encoder, self.moment, self.no_answers)

    @cached_property
    def _reader(self) -> "Reader":
        """The models are imported late, so that the greeting doesn't wait for numpy."""
        from host.session.language.reader import shared_reader

        return shared_reader(self.books, self.encoder)

    @cached_property
    def _targets(self) -> dict[bool, Targets]:
        known = self._reader.known_targets
        return {woken: targets_at(self.moment, known, woken=woken) for woken in (False, True)}

    def _after_the_options(self, text: str) -> str | None:
        """What follows "same or different", which only says the question back."""
        keywords = [" ".join(words_of(keyword)) for keyword in _keywords(self.moment.ask)]
        option = f"({'|'.join(map(re.escape, filter(None, keywords)))})"
        said = " ".join(words_of(text))
        found = re.search(rf"\b{option} (?:{LEXICON.either}) {option}\b", said)
        is_echo = found and found[1] != found[2] and found[1] not in VALUES
        return said[found.end() :] if found and is_echo else None

    def _weigh_whole(self, text: str, *, woken: bool) -> list[Weighed]:
        sentence = sentence_of(text, self.moment.table)
        plain = self._guesses(sentence, sentence.words, woken=woken)
        is_request = plain[0].sure and not plain[0].meaning.startswith(("choice:", "earlier:"))
        for reworded in self._rewordings(sentence):
            guesses = self._guesses(*reworded, woken=woken)
            if guesses[0].is_deed and not (is_request and guesses[0].is_answer):
                return guesses
        return plain

    def _details(self, sentence: Sentence, kind: str) -> Details:
        roles = self._reader.classifier.roles(sentence, kind)
        return Details(sentence, kind, roles, self.moment.table)

    def _guesses(self, sentence: Sentence, words: tuple[str, ...], *, woken: bool) -> list[Weighed]:
        targets = self._targets[woken]
        weights: dict[str, float] = defaultdict(float)
        enough: dict[str, float] = {}
        opening = self._yes_or_no(sentence, targets)
        for kind, chance in self._reader.chances(words, self.moment.book).items():
            wanted = self._reader.targets(kind, self.moment.book)
            if kind == SIDE_TALK:
                weights[SIDE_TALK] += chance * (Prior.SIDE_TALK_WOKEN if woken else Prior.SIDE_TALK)
            elif chance < Threshold.NEGLIGIBLE:
                weights[UNCLEAR] += chance * Prior.OUT_OF_PLACE
            elif effect := bind(kind, wanted, self._details(sentence, kind), targets):
                weights[effect.meaning] += chance * effect.prior
                enough[effect.meaning] = effect.enough
            elif kind == "player" and "any.player" in targets:  # "It goes to my husband."
                weights[UNCLEAR] += chance * Prior.ANSWER
            elif wanted and wanted[0].startswith("woken."):
                weights[SIDE_TALK] += chance  # Nobody called the host, so chat is for a guest.
            elif opening and wanted:
                weights[opening.meaning] += chance
                enough[opening.meaning] = opening.enough
            else:
                weights[UNCLEAR] += chance * Prior.OUT_OF_PLACE
        total = sum(weights.values())
        guesses = (Weighed(m, weight / total, enough.get(m, 1.0)) for m, weight in weights.items())
        return sorted(guesses, key=lambda guess: -guess.chance)

    def _yes_or_no(self, sentence: Sentence, targets: Targets) -> Effect | None:
        """What opens "no, it's just the four of us" counts if the rest fits nothing else."""
        first = "".join(sentence.said[:1])
        kind = next((kind for kind, said in YES_AND_NO.items() if first in said), None)
        return bind(kind, [f"any.{kind}"], self._details(sentence, kind), targets) if kind else None

    def _both(self, text: str, *, woken: bool) -> str | None:
        """The two meanings of a line such as "turn it up and read that again", if it has two."""
        words = text.split()
        joins = [at for at, word in enumerate(words) if word.lower() in LEXICON.joiners]
        for at in joins[:2]:
            halves = " ".join(words[:at]), " ".join(words[at + 1 :])
            if min(at, len(words) - at - 1) < 2:
                continue
            first, second = (self.weigh(half, woken=woken)[0] for half in halves)
            if all(g.is_deed and g.chance >= Threshold.EACH_OF_TWO for g in (first, second)):
                meanings = first.meaning, second.meaning
                theirs = LEXICON.others & set(words_of(halves[1]))  # "...and they were the same"
                if _may_share_a_breath(*meanings) or (theirs and {*meanings} <= RESULTS):
                    return "\n".join(meanings)
        return None

    def _rewordings(self, sentence: Sentence) -> Iterator[tuple[Sentence, tuple[str, ...]]]:
        """Other readings to try first: a sentence for the details, and the words to classify."""
        ask, targets = self.moment.checked or self.moment.ask, self._targets[False]
        # A word from a choice's card is its keyword: "the robot one" is "the second one".
        subjects = {
            stem(word): choice.phrases[0]
            for choice in (ask.choices if ask else ())
            for word in dict(choice.slots).get("word", ())
        }
        for before, word, after in zip(*(sentence.said[at:] for at in range(3)), strict=False):
            is_subject = (before, after) == LEXICON.around_a_subject
            if subjects and is_subject and stem(word) not in subjects:
                subjects |= self._nearest_subject(word, subjects)
        # An empty word may share a stem with a telling one, as "not" does with "notes".
        swapped = (w if w in EMPTY_WORDS else subjects.get(stem(w), w) for w in sentence.said)
        by_keyword = sentence._replace(said=tuple(swapped))
        if by_keyword != sentence:
            yield by_keyword, by_keyword.words
        keywords = _keywords(ask)
        respelt = sentence._replace(said=tuple(_respelt(word, keywords) for word in sentence.said))
        if respelt != sentence:
            yield respelt, respelt.words
        # A stand-in does for a choice that has no examples, and for a nickname.
        things = (o for name in self._reader.targets(PICK, "") for o in targets.get(name, ()))
        phrases = (" ".join(words_of(phrase)) for each in things for phrase in each.slots["thing"])
        stand_ins = dict.fromkeys(phrases, LEXICON.thing)
        stand_ins |= dict.fromkeys(LEXICON.kin if "any.player" in targets else (), LEXICON.player)
        text = f" {' '.join(sentence.words)} "
        for phrase in sorted(filter(None, stand_ins), key=len, reverse=True):
            text = text.replace(f" {phrase} ", f" {stand_ins[phrase]} ")
        if (words := tuple(text.split())) != sentence.words:
            yield sentence, words

    def _nearest_subject(self, word: str, subjects: dict[str, str]) -> dict[str, str]:
        """The card may only say "haunt" where a guest says "the ghost one"."""
        if word in EMPTY_WORDS or word in LEXICON.places:
            return {}
        likeness = self._reader.likeness(word, subjects)
        best = max(likeness, key=likeness.__getitem__)
        rival = max((v for s, v in likeness.items() if subjects[s] != subjects[best]), default=0)
        is_clear = likeness[best] >= max(LEAST_LIKENESS, rival + LIKENESS_MARGIN)
        return {stem(word): subjects[best]} if is_clear else {}


def _keywords(ask: Ask | None) -> list[str]:
    """The phrase that the host teaches for each choice."""
    return [choice.phrases[0] for choice in ask.choices if choice.phrases] if ask else []


def _respelt(word: str, keywords: list[str]) -> str:
    """A long keyword with a letter left out is still that keyword."""
    longer = [keyword for keyword in keywords if len(keyword) == len(word) + 1]
    return next(iter(get_close_matches(word, longer, cutoff=SAME_SPELLING)), word)


def _scaled(guesses: list[Weighed], meaning: str, odds: float) -> list[Weighed]:
    weights = [guess.chance * (odds if guess.meaning == meaning else 1) for guess in guesses]
    return [g._replace(chance=w / sum(weights)) for g, w in zip(guesses, weights, strict=True)]


def _may_share_a_breath(first: str, second: str) -> bool:
    """Two answers to one question may not, nor may a pleasantry or excuse beside a request."""
    slight = ("chat", "who:", "name", "pause", "standing:table:wait", "earlier:", "standing:told")
    if first.startswith(slight) or second.startswith((*slight, "choice:")):
        return False
    return (first.rpartition(":")[0] or first) != (second.rpartition(":")[0] or second)
