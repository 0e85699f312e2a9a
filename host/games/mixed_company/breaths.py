"""The host never holds the floor for long: too much to say is split by pauses for the guests.

The game has moved on by then, and only the telling waits. So a script needn't know of the pauses.
"""

from collections.abc import Iterator
from string import Formatter

from msgspec.structs import replace

from host.core.kit import Ask, Line, Lines, Prompt, Timer, Who, quiet_ask
from host.core.wording import read_lines
from host.games.mixed_company import book, line
from host.games.mixed_company.pieces import BREATH_WORDS
from host.games.mixed_company.state import State

BREATH = "breath"  # The name of the timer, and the kind of the ask.
PAUSE_SECONDS = 3
LAUGH_SECONDS = 8  # The longest that a pause is drawn out by talk.
WAKE_PHRASE_WORDS = 2
GO_ON = book.choice("go-on")


def split(state: State, then: Lines) -> State:
    """Keeps the first breath of the news. `then` is what the prompt will add to the last."""
    breaths: list[Lines] = [()]
    for each in state.news:
        if breaths[-1] and most_words(*breaths[-1], each) > BREATH_WORDS:
            breaths.append(())
        breaths[-1] += (each,)
    if breaths[-1] and most_words(*breaths[-1], *then, new=state.round == 1) > BREATH_WORDS:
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
        yield replace(quiet_ask(key, BREATH, (), line("breath"), [GO_ON]), default=GO_ON.id)
    for ask in prompt.asks:
        is_spoken = ask.call is not None
        yield replace(ask, optional=True, call=None if by_ear else ()) if is_spoken else ask


def most_words(*lines: Line, new: bool = False) -> int:
    """The most words that these lines may take, whichever of their wordings the host picks.

    A game can't know what has been said already, so `new` allows for the longer first wordings.
    """
    wordings = read_lines(book.folder / "lines.toml")
    return sum(
        max(_words_in(each, said) for each in (not new and wording.say) or wording.templates)
        for said in lines
        if (wording := wordings.get(said.key.partition(".")[2]))
    )


def _words_in(template: str, filled: Line) -> int:
    count = 0
    for literal, field, _, _ in Formatter().parse(template):
        count += sum(any(map(str.isalnum, word)) for word in literal.split())
        match filled.words.get(field or "", ""):
            case Who(names):  # Several names are joined by one more word.
                count += len(" ".join(names).split()) + (len(names) > 1)
            case tuple(lines):
                count += most_words(*lines)
            case word:
                count += WAKE_PHRASE_WORDS if field == "wake" else len(str(word).split())
    return count
