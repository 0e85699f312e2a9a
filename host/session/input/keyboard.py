"""A typed line that answers a later ask takes the defaults of the asks before it.

So a script that pipes in fixed lines still works after a release has added a question.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from host.core.controls import CONTROL_PHRASES, Control
from host.core.errors import UserError
from host.core.game import Game, GameState, Setup
from host.core.moves import Answer, Move, TimeUp
from host.core.prompts import Prompt
from host.session.dialogue.meanings import Sort
from host.session.input import typed
from host.session.input.interpreter import Interpreter
from host.session.parts import Parts

Moves = tuple[Move, ...]


def defaults_before(text: str, parts: Parts, interpreter: Interpreter) -> Moves:
    """The moves that lead to the furthest ask which has the line as a keyword, if any does."""
    ask = parts.modes.spoken
    if not (ask and ask.default) or parts.modes.holds_the_game or interpreter.attention.doubt:
        return ()
    rest = typed.after_wake(text, parts.options.wake_phrases)
    said = text.strip() if rest is None else rest
    if _answers_now(said, parts, interpreter):
        return ()
    found: Moves = ()
    with suppress(UserError):  # Too few cards, which the table is told when it gets there.
        for moves, prompt in _ahead(parts):
            phrases = _keywords(prompt, hurries=parts.narration.idle)
            if (rest or not prompt.conversation) and typed.match(said, dict.fromkeys(phrases, "")):
                found = moves
    return found


def _answers_now(said: str, parts: Parts, interpreter: Interpreter) -> bool:
    """A bare "first" is a way at set-up. Between games it is a Question, as no way was asked
    for there in the first release."""
    if any(step.game in parts.history.games.offered for step in parts.history.steps.values()):
        return typed.match(said, interpreter.vocabulary.answers) is not None
    meaning: str = getattr(interpreter.read_exactly(said, woken=False), "meaning", "")
    return meaning.startswith(Sort.CHOICE)


def _keywords(prompt: Prompt, *, hurries: bool) -> Iterator[str]:
    for choice in prompt.spoken.choices if prompt.spoken else ():
        yield from choice.phrases
    # While the host is speaking, "next" only cuts it short.
    if (prompt.timers or prompt.conversation) and hurries:
        yield from CONTROL_PHRASES[Control.NEXT]


def _ahead(parts: Parts) -> Iterator[tuple[Moves, Prompt]]:
    """Each prompt that defaults alone lead to, with the moves that get there."""
    history = parts.history
    game: Game[Any] = history.game
    state: GameState | None = history.state
    moves: Moves = ()
    prompt = history.prompt
    while (move := _default(prompt)) and move not in moves:
        state, moves = game.apply(state, move), (*moves, move)
        if plan := game.prompt(state).launch:
            game = chosen = history.games.offered[plan.game or ""]
            cards = parts.library.deal(chosen, plan, history.next_seed)
            state = game.start(Setup(plan, cards), history.next_seed)
        prompt = game.prompt(state)
        yield moves, prompt


def _default(prompt: Prompt) -> Move | None:
    if (ask := prompt.spoken) and ask.default:
        return Answer(ask, ask.default)
    return next((TimeUp(timer.name) for timer in prompt.timers if not timer.seconds), None)
