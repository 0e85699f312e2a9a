"""Reads a typed line as forgivingly as a spoken one.

A line is read as a keyword, then by the templates, then as a name, and last by the learned layer.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from host.core.controls import CONTROL_PHRASES, Control
from host.core.errors import UserError
from host.core.game import GameState, Setup
from host.core.moves import Answer, Move, TimeUp
from host.core.names import is_first_name, name_in, names_in
from host.core.phrases import NUMBERS
from host.core.prompts import Prompt
from host.core.sound import Heard, Missed, Recorded
from host.core.text import fold
from host.session.dialogue.meanings import Sort
from host.session.input.answers import takes_list
from host.session.input.attention import Attention
from host.session.input.interpreter import Interpreter
from host.session.input.vocabulary import Vocabulary, phrases_of
from host.session.options import Options
from host.session.output.narration import Narration
from host.session.output.retelling import taught_phrases
from host.session.ports import Ports
from host.session.state import History, Library, Mode, Modes
from host.session.wording import keywords, label

DIGITS = {str(number): word for number, word in enumerate(NUMBERS)}
FILLERS, HAILS = frozenset(keywords["fillers"]), keywords["hails"]


@dataclass
class Keyboard:
    _history: History
    _modes: Modes
    _attention: Attention
    _vocabulary: Vocabulary
    _interpreter: Interpreter
    _options: Options
    _ports: Ports

    def take(self, text: str) -> None:
        said, woken = self.split(text)
        if said:
            event = self.read(said, woken=woken or self._attention.awake)
            if event is None or isinstance(event, Missed):
                self._ports.hint(self._what_to_type())
            if event:
                self._interpreter.take(event)
        elif woken:
            self._attention.wake()

    def split(self, text: str) -> tuple[str, bool]:
        """Returns what was said, and whether a wake phrase came before it."""
        rest = after_wake(text, self._options.wake_phrases)
        return (text.strip(), False) if rest is None else (rest, True)

    def read(self, said: str, *, woken: bool) -> Heard | Missed | Recorded | None:
        """Works out what a line amounts to, and does nothing about it."""
        # Nobody types over the host by accident, so there is no need to wait for it to finish.
        vocabulary, token = self._vocabulary, self._modes.token
        if self._modes.mode is not Mode.TALKING or woken or self._attention.doubt:
            exact = self.read_exactly(said, woken=woken)
            return exact or vocabulary.listener.read(token, said, woken=woken)
        if not self._attention.parting:
            return None
        if meaning := vocabulary.parting_sentences.read(said):
            return Heard(token, meaning, said)
        return vocabulary.listener.read(token, said, woken=False)

    def read_exactly(self, said: str, *, woken: bool) -> Heard | Recorded | None:
        vocabulary, ask, token = self._vocabulary, self._modes.spoken, self._modes.token
        if found := match(said, vocabulary.keywords(woken=woken)):
            return Heard(token, found[1], found[0])
        if meaning := vocabulary.language.sentences(vocabulary.moment, woken=woken).read(said):
            return Heard(token, meaning, fold(said) if woken else said)
        if takes_list(names := names_in(said), ask, self._history):
            return Recorded(token, "", others=names)
        if ask and ask.takes_name and (name := name_in(said) or odd_name(said)):
            # "I'm Ann, and this heap here is Ben" introduces two.
            goes_on = any(word in said for word in keywords["cues.another_name"])
            named = vocabulary.understanding.details(said, "my-name").newcomers if goes_on else ()
            is_list = named[:1] == (name,) and all(map(is_first_name, named))
            return Recorded(token, "", others=named if is_list else (name,))
        return None

    def _what_to_type(self) -> str:
        modes, wake = self._modes, self._options.wake_phrases[0]
        taught = taught_phrases(modes.spoken) if modes.spoken else []
        options = " | ".join([*taught, CONTROL_PHRASES[Control.HELP][0]])
        key = "type_woken" if modes.mode is Mode.TALKING else "type"
        return label("type_paused" if modes.paused else key, options=options, wake=wake)


@dataclass
class Lookahead:
    """A typed line that answers a later ask takes the defaults of the asks before it.

    So a script that pipes in fixed lines still works after a release has added a question.
    """

    _history: History
    _modes: Modes
    _library: Library
    _narration: Narration
    _attention: Attention
    _keyboard: Keyboard

    def defaults_before(self, text: str) -> tuple[Move, ...]:
        """The moves that lead to the furthest ask which has the line as a keyword, if any does."""
        ask = self._modes.spoken
        if not (ask and ask.default) or self._modes.holds_the_game or self._attention.doubt:
            return ()
        said, woken = self._keyboard.split(text)
        if self._answers_now(said):
            return ()
        found: tuple[Move, ...] = ()
        with suppress(UserError):  # Too few cards, which the table is told when it gets there.
            for moves, prompt in self._ahead():
                if (woken or not prompt.conversation) and match(said, self._keywords(prompt)):
                    found = moves
        return found

    def _answers_now(self, said: str) -> bool:
        """Whether the line answers the open ask. Between games only its keywords do.

        The first release asked for no way there, so a script's bare "first" must pick a Question.
        """
        history = self._history
        if any(step.game in history.games.offered for step in history.steps.values()):
            return match(said, phrases_of(self._modes.spoken)) is not None
        read = self._keyboard.read_exactly(said, woken=False)
        return isinstance(read, Heard) and read.meaning.startswith(Sort.CHOICE)

    def _keywords(self, prompt: Prompt) -> dict[str, str]:
        # While the host is speaking, "next" only cuts it short.
        hurries = (prompt.timers or prompt.conversation) and self._narration.idle
        nexts = CONTROL_PHRASES[Control.NEXT] if hurries else ()
        return phrases_of(prompt.spoken) | dict.fromkeys(nexts, Control.NEXT.value)

    def _ahead(self) -> Iterator[tuple[tuple[Move, ...], Prompt]]:
        """Yields each prompt that defaults alone lead to, with the moves that get there."""
        history = self._history
        game, prompt, seed = history.game, history.prompt, history.next_seed
        state: GameState | None = history.state
        moves: tuple[Move, ...] = ()
        while (move := _default(prompt)) and move not in moves:
            state, moves = game.apply(state, move), (*moves, move)
            if plan := game.prompt(state).launch:
                game = chosen = history.games.offered[plan.game or ""]
                state = game.start(Setup(plan, self._library.deal(chosen, plan, seed)), seed)
            prompt = game.prompt(state)
            yield moves, prompt


def _default(prompt: Prompt) -> Move | None:
    if (ask := prompt.spoken) and ask.default:
        return Answer(ask, ask.default)
    return next((TimeUp(timer.name) for timer in prompt.timers if not timer.seconds), None)


def match(text: str, meanings: Mapping[str, str]) -> tuple[str, str] | None:
    """The phrase that the whole line is, and its meaning."""
    if text in meanings:
        return text, meanings[text]
    phrases = {_spelt_out(phrase): phrase for phrase in meanings}
    words = _spelt_out(text)
    bare = tuple(word for word in words if word not in FILLERS)
    half = bare[: len(bare) // 2]
    for said in (words, bare, half if half * 2 == bare else ()):
        if said in phrases:
            return phrases[said], meanings[phrases[said]]
    return None


def after_wake(text: str, wake_phrases: tuple[str, ...]) -> str | None:
    """What follows the last wake phrase in the line, if it has one.

    "Oi, host" is one too, and so is "host" as the first of several words.
    """
    words = list(re.finditer(r"[^\W_]+(?:['’][^\W_]+)*", text))
    said = [fold(word[0]) for word in words]
    phrases = [fold(phrase).split() for phrase in wake_phrases]
    calls = [*phrases, *([hail, phrase[-1]] for hail in HAILS for phrase in phrases)]
    ends = [at for at in range(len(said) + 1) for c in calls if said[max(0, at - len(c)) : at] == c]
    if not ends and said[1:] and said[0] in (phrase[-1] for phrase in phrases if phrase[1:]):
        ends = [1]
    if not ends:
        return None
    return text[words[ends[-1]].start() :].strip() if ends[-1] < len(words) else ""


def odd_name(text: str) -> str | None:
    """A name that nobody would say but someone might type, such as R2D2 or an emoji."""
    word = text.strip()
    return word if len(word.split()) == 1 and not fold(word).replace(" ", "").isalpha() else None


@lru_cache(maxsize=2048)
def _spelt_out(text: str) -> tuple[str, ...]:
    return tuple(DIGITS.get(word, word) for word in fold(text).split())
