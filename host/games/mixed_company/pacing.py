"""How long the game is: the number of rounds, their length, and a table that is short of time."""

from host.core.kit import Lines, Paced
from host.games.mixed_company import line
from host.games.mixed_company.pieces import ROUNDS
from host.games.mixed_company.progress import Talking
from host.games.mixed_company.settings import MixedCompanySettings
from host.games.mixed_company.state import State

MOST_ROUNDS = 6
ROUND_SECONDS = range(30, 3601)  # What a table may ask for.
WORTH_A_ROUND_SECONDS = 120  # With less talk than this in each, fewer rounds are better.
CARD_SECONDS = 12  # To read a card, give it and judge it.
STEP_SECONDS = 30  # A round's length is a multiple of this, unless the table names one.


def round_seconds(state: State, settings: MixedCompanySettings) -> float:
    """The length of each conversation. Zero is no limit."""
    return state.round_seconds or settings.round_seconds


def paced(state: State, wish: Paced, settings: MixedCompanySettings) -> State | None:
    if wish.within_seconds:
        return _within(state, wish.within_seconds, settings)
    if wish.rounds or wish.more_rounds:
        return with_rounds(state, wish.rounds or state.rounds + wish.more_rounds)
    if not (wish.round_seconds or wish.longer):
        return None
    now = round_seconds(state, settings) or MixedCompanySettings().round_seconds
    step = STEP_SECONDS * max(1, round(now / (3 * STEP_SECONDS)))  # About a third.
    seconds = wish.round_seconds or round(now) + wish.longer * step
    seconds = min(max(seconds, ROUND_SECONDS[0]), ROUND_SECONDS[-1])
    return state.but(round_seconds=seconds).saying(line("round_length", seconds=seconds))


def with_rounds(state: State, wanted: int) -> State:
    rounds = min(max(wanted, state.round), MOST_ROUNDS)
    if rounds > state.round:
        told = line("most_rounds" if wanted > rounds else "rounds_now", rounds=rounds)
        return state.but(rounds=rounds).saying(told)
    unwarned = state.rounds > rounds >= ROUNDS and state.holding("action")
    warning = (line("use_actions"),) if unwarned else ()
    return state.but(rounds=rounds).saying(line("closing"), *warning)


def remaining(state: State, settings: MixedCompanySettings) -> Lines:
    later, seconds = state.rounds - state.round, round_seconds(state, settings)
    if not later:
        return (line("this_is_last"),)
    minutes = max(1, round(later * (seconds + _besides_talk(state)) / 60))
    return (line("minutes_after", minutes=minutes),) if seconds else ()


def _within(state: State, seconds: int, settings: MixedCompanySettings) -> State:
    """Fits the game to a time limit: as many rounds as are worth having, shortened to fit."""
    extra, usual = _besides_talk(state), round_seconds(state, settings)
    left = state.rounds - state.round + 1
    if usual and left * (usual + extra) <= seconds:
        return state.saying(line("time_enough"))
    shortest = round(min(usual or seconds, WORTH_A_ROUND_SECONDS)) + extra
    count = min(left, max(1, seconds // shortest))
    talk = max(ROUND_SECONDS[0], (seconds // count - extra) // STEP_SECONDS * STEP_SECONDS)
    if count < left:
        state = with_rounds(state, state.round + count - 1)
    if usual and usual <= talk:
        return state
    if isinstance(now := state.phase, Talking) and now.clock == "running":
        state = state.noting(extensions=now.extensions + 1, extra_seconds=talk)
    return state.but(round_seconds=talk).saying(line("round_length", seconds=talk))


def _besides_talk(state: State) -> int:
    """The seconds that a round's cards take."""
    return CARD_SECONDS * (1 + len(state.seats) * len(state.rules.dealt))
