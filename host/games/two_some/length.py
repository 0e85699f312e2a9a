"""How long the game lasts: the table's wishes, and what is left of it.

Time is reckoned in rounds, so that a game never stops with fingers in the air.
"""

from math import ceil

from host.core.kit import Line, Lines, Paced
from host.games.two_some import ending, line, rules
from host.games.two_some.settings import LENGTHS
from host.games.two_some.state import State

MOST_ROUNDS = 50  # The deck of 100 lasts that long.
STEP_POINTS = 3  # What "a shorter game" or "a longer one" does to the total.
THINKING_SECONDS = range(3, 61)  # What a table may ask for.
# Rough figures: reading, counting down and scoring take this long, and each team's answer more.
ROUND_SECONDS, TEAM_SECONDS, ENDING_SECONDS = 16, 6, 30
ROUNDS_A_POINT = 1.2  # For the leaders, when partners differ six times in ten.


def pace(state: State, wish: Paced, thinking: float) -> State | None:
    if wish.total:
        return play_to(state, wish.total)
    if state.is_over:
        return None
    if wish.round_seconds or wish.longer:
        return _think_for(state, wish.round_seconds or thinking * 2.0**wish.longer)
    if state.in_tie_break:
        return state.saying(goal_line(state))
    if wish.within_seconds:
        # A game that should be over in time is left alone. The host watches the clock as well.
        room = (wish.within_seconds - ENDING_SECONDS) // _round_seconds(state, thinking)
        fits = room >= _rounds_left(state)
        return state if fits else stop_after(state, len(state.past) + max(1, room))
    if wish.rounds or state.rounds:
        return stop_after(state, wish.rounds or state.rounds + wish.more_rounds)
    return _move_the_total(state, wish.more_rounds)


def play_to(state: State, total: int) -> State:
    if refusal := refusal_of(state, total):
        return state.saying(refusal)
    if state.is_over:
        return state.but(length=total).saying(line("next_length", points=total))
    state = state.but(length=total, goal=total, last_round=0)
    return state.saying(line("new_length", points=total))


def refusal_of(state: State, total: int) -> Line | None:
    """Why the table can't play to that total."""
    if state.cooperative or state.in_tie_break:
        return goal_line(state)
    if total not in LENGTHS:
        return line("lengths", least=LENGTHS[0], most=LENGTHS[-1])
    # A total that has been reached would hand someone the game.
    return line("passed", top=state.top) if total <= state.top and not state.is_over else None


def stop_after(state: State, number: int) -> State:
    """Limits the game to so many rounds. The round in progress is always played out."""
    if number > MOST_ROUNDS:
        return state.saying(line("too_many_rounds", most=MOST_ROUNDS))
    state = state.but(last_round=max(number, state.round))
    left = state.rounds - len(state.past)
    if not left:
        return rules.end(state)
    if state.rounds == state.round:
        return state.saying(line("closing"))
    key = "new_rounds" if state.cooperative else "new_limit"
    return state.saying(line(key, left=left, rounds=state.rounds, points=state.goal))


def goal_line(state: State) -> Line:
    if state.cooperative:
        return line("goal_together", rounds=state.rounds, hits=ending.hits_needed(state))
    if state.in_tie_break:
        return line("goal_tie")
    return line("goal_limit" if state.rounds else "goal", points=state.goal, rounds=state.rounds)


def remaining(state: State, thinking: float) -> Lines:
    if state.is_over:
        return ()
    if state.in_tie_break:
        return (goal_line(state),)
    rounds = _rounds_left(state)
    if state.rounds and rounds == state.rounds - len(state.past):
        left = line("rounds_left", left=rounds)
    else:
        left = line("points_left", left=state.goal - state.leading_score, points=state.goal)
    return left, line("minutes_left", minutes=ceil(rounds * _round_seconds(state, thinking) / 60))


def _rounds_left(state: State) -> int:
    """The rounds still to be scored. In a race it is a guess."""
    allowed = state.rounds - len(state.past) if state.rounds else MOST_ROUNDS
    likely = ceil((state.goal - state.leading_score) * ROUNDS_A_POINT)
    return allowed if state.cooperative else min(allowed, likely)


def _round_seconds(state: State, thinking: float) -> int:
    return round(thinking) + ROUND_SECONDS + TEAM_SECONDS * len(state.playing)


def _think_for(state: State, wanted: float) -> State:
    seconds = min(max(round(wanted), THINKING_SECONDS[0]), THINKING_SECONDS[-1])
    return state.but(think_seconds=seconds).saying(line("new_thinking", seconds=seconds))


def _move_the_total(state: State, by: int) -> State:
    """A race has no set number of rounds, so its total makes it longer or shorter."""
    wanted = state.goal + (max(by, STEP_POINTS) if by > 0 else min(by, -STEP_POINTS))
    return play_to(state, min(max(wanted, state.top + 1, LENGTHS[0]), LENGTHS[-1]))
