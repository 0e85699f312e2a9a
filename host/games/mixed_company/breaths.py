"""The host never holds the floor for long: too much to say is split by pauses for the guests.

The game has moved on by then, and only the telling waits. So a script needn't know of the pauses.
"""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from host.core.lines import Line, Lines
from host.core.prompts import Ask, Prompt, Timer
from host.games.mixed_company.state import State
from host.games.mixed_company.words import choice, length, line

BREATH = "breath"  # The name of the timer, and the kind of the ask.
MOST_WORDS = 60  # About 27 seconds of Piper.
PAUSE_SECONDS = 3
LAUGH_SECONDS = 8  # The longest that a pause is drawn out by talk.
GO_ON = choice("go-on")


def split(state: State, untold: Iterable[Line], then: Lines) -> State:
    """Says the first breath of `untold`. `then` is what the prompt will add to the last."""
    breaths: list[Lines] = [()]
    for each in untold:
        if breaths[-1] and length(*breaths[-1], each) > MOST_WORDS:
            breaths.append(())
        breaths[-1] += (each,)
    if breaths[-1] and length(*breaths[-1], *then, new=state.round == 1) > MOST_WORDS:
        breaths.append(())
    return state.but(news=breaths[0], breaths=tuple(breaths[1:]))


def next_breath(state: State) -> State:
    return state.but(breaths=state.breaths[1:]).saying(*state.breaths[0])


def paused(state: State, prompt: Prompt) -> Prompt:
    """Holds back the prompt's reading, its clocks and its winners."""
    key = f"{state.beat}:{BREATH}:{len(state.breaths)}"
    seconds = LAUGH_SECONDS if state.table.reach.microphone else PAUSE_SECONDS
    return prompt.but(
        key=f"{prompt.key}:{BREATH}",
        step="trophy" if state.is_over else prompt.step,
        lines=(),
        asks=tuple(_asks(state, prompt, key)),
        timers=(Timer(BREATH, key, seconds, lull_after=PAUSE_SECONDS),),
        timers_on_hold=tuple(timer for timer in prompt.timers if timer.lull_after is None),
        winners=None,
    )


def _asks(state: State, prompt: Prompt, key: str) -> Iterator[Ask]:
    """A typed answer may come early. Talk in the room is no answer to what hasn't been asked."""
    by_ear = state.table.reach.microphone
    if by_ear or not prompt.spoken:
        yield Ask(key, BREATH, (), line("breath"), (GO_ON,), True, call=(), default=GO_ON.id)
    for ask in prompt.asks:
        is_spoken = ask.call is not None
        yield replace(ask, optional=True, call=None if by_ear else ()) if is_spoken else ask
