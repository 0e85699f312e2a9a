"""Plain referees, written from the rules. They share no code with the games, and know no names.

Each is given the choices that stand, and adds up the score from nothing. A side is a team or a
seat, by its place in the scores.
"""

from collections import Counter
from typing import NamedTuple

ROUNDS = 3
ACTIONS = 3
ROUNDS_FOR_ONE_TEAM = 12


class Vote(NamedTuple):
    """In Two Some: one guest's colour, or what a pair says of both."""

    round: int
    side: int
    said: str


def two_some(votes, sides, goal):
    """Returns the points, and how many rounds are complete."""
    points, playing, number = [0] * sides, range(sides), 0
    while True:
        differ = {side: _differ(votes, number + 1, side) for side in playing}
        if None in differ.values():
            return points, number
        number += 1
        scorers = [side for side in playing if differ[side]]
        for side in scorers:
            points[side] += 2 if len(scorers) == 1 and sides > 1 else 1
        if sides > 1 and max(points) >= goal:
            playing = [side for side in playing if points[side] == max(points)]
        if len(playing) == 1 and (sides > 1 or number == ROUNDS_FOR_ONE_TEAM):
            return points, number


def _differ(votes, number, side):
    """None until both partners have chosen."""
    said = [word for vote in votes if vote[:2] == (number, side) for word in vote.said.split("-")]
    if said in (["same"], ["different"]):
        return said == ["different"]
    return len(set(said)) == 2 if len(said) == 2 else None


class Verdict(NamedTuple):
    card: tuple  # Its type, its id, and the sides that it is from and on.
    jurors: int  # How many seats this speaks for.
    managed: bool


class Trophy(NamedTuple):
    round: int
    to: int
    aloud: bool  # Otherwise it is secret until all have been given.


class Failure(NamedTuple):
    """An answer to "did anyone fail?"."""

    round: int
    side: int | None  # None: nobody, or nobody else.
    challenges: tuple  # The sides that each is on and from.


def mixed_company(choices, sides, has_actions):
    points = [0] * sides
    verdicts, trophies, failures = (
        [each for each in choices if isinstance(each, sort)] for sort in (Verdict, Trophy, Failure)
    )
    played = Counter()
    for card in {verdict.card for verdict in verdicts}:
        kind, _, by, target = card
        votes = [v.managed for v in verdicts if v.card == card for _ in range(v.jurors)]
        if len(votes) < sides - 1:
            continue
        managed = votes.count(True) >= votes.count(False)
        if kind == "challenge":
            points[target if managed else by] += 1
        else:
            played[by] += 1
            points[by if managed else target] += 1 if managed else -1
    for failure in failures:
        failed = {other.side for other in failures if other.round == failure.round}
        challengers = [by for on, by in failure.challenges if on == failure.side]
        if len(challengers) == 1:  # With several, each gets a verdict of its own.
            points[challengers[0]] += 1
        for on, _ in failure.challenges if failure.side is None else ():
            points[on] += on not in failed
    given = Counter(trophy.round for trophy in trophies)
    for trophy in trophies:
        points[trophy.to] += trophy.aloud or given[trophy.round] == sides
    if has_actions and given[ROUNDS] == sides:
        points = [total - (ACTIONS - played[side]) for side, total in enumerate(points)]
    return points, sum(count == sides for count in given.values())
