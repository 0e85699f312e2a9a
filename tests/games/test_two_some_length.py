"""The table decides when Two Some ends, and the ending says why it came out as it did."""

import pytest

from host.core.controls import Control
from host.core.moves import Finished, Left, Paced, Restocked, Signal, TieBreak
from host.session.output.script import Script
from tests.games.test_two_some_banter import GAME, PAIRS, play, start, told
from tests.table import numbered_cards

SCRIPT = Script({"two_some": GAME.folder}, "hey host", "seed")
LAST_ROUND = Signal(Control.LAST_ROUND)


def rounds(state, *results):
    """Each result has a letter for each team: d for different, s for same."""
    for result in results:
        state = play(state, *("different" if letter == "d" else "same" for letter in result))
    return state


def words(lines):
    SCRIPT.check(lines)
    return " ".join(map(SCRIPT.text, lines))


def winners(state):
    return GAME.prompt(state).winners


def points(state):
    return [score.points for score in GAME.prompt(state).scores]


def test_the_last_round_is_played_out_and_counts():
    state = GAME.apply(rounds(start(), "dd"), LAST_ROUND)
    assert (winners(state), GAME.apply(state, LAST_ROUND)) == (None, None)
    state = rounds(state, "sd")
    assert (winners(state), points(state)) == (PAIRS[1], [1, 3])


def test_stopping_at_once_crowns_the_leaders_and_drops_a_half_round():
    state = GAME.apply(rounds(start(), "sd", "dd", "dd", "d"), Finished())
    assert (winners(state), points(state)) == (PAIRS[1], [2, 4])
    assert list(told(state)) == ["unfinished", "ended_early", "winner", "recap_streak"]
    assert GAME.apply(state, Finished()) == state.but(news=())
    assert GAME.apply(state, TieBreak()) is None


@pytest.mark.parametrize("players", [2, 4])
def test_nobody_wins_before_a_round_has_been_played(players):
    state = GAME.apply(start(players), Finished())
    assert (winners(state), GAME.apply(state, TieBreak())) == ((), None)


@pytest.mark.parametrize("result", ["dd", "ss"])
def test_a_tie_is_shared_until_the_table_takes_a_tie_break(result):
    state = rounds(GAME.apply(start(), LAST_ROUND), result)
    assert winners(state) == PAIRS[0] + PAIRS[1]
    state = rounds(GAME.apply(state, TieBreak()), "dd")
    assert (winners(state), state.round) == (None, 3)
    assert winners(rounds(state, "sd")) == PAIRS[1]


def test_only_the_tied_teams_play_a_tie_break_and_they_must_be_here():
    state = GAME.apply(rounds(start(6), "dsd"), Finished())
    assert GAME.apply(GAME.apply(state, Left("Ann")), TieBreak()) is None
    state = GAME.apply(GAME.apply(state, Left("Cat")), TieBreak())
    assert winners(rounds(state, "sd")) == ("Eve", "Fay")


@pytest.mark.parametrize(
    ("results", "explanation"),
    [
        ("ddd", "3 rounds, and no misses. Ann and Ben, you're soulmates!"),
        ("sddddd", "1 miss in 6 rounds. Ann and Ben, you're soulmates!"),
        ("sdd", "you're true companions! One miss fewer, and you'd be soulmates."),
        ("sd", "with promise. One miss fewer, and you'd be soulmates."),
        ("ssssssdd", "2 misses fewer, and you'd be acquaintances."),
    ],
)
def test_a_couple_gets_the_verdict_for_its_share_of_misses_and_the_reason(results, explanation):
    state = GAME.apply(rounds(start(2), *results), Finished())
    assert explanation in words(GAME.prompt(state).lines)


@pytest.mark.parametrize(
    ("players", "wish", "played"),
    [
        (2, Paced(rounds=5), 5),
        (2, Paced(rounds=1), 3),  # The round in progress is played out.
        (2, Paced(more_rounds=2), 14),
        (2, Paced(more_rounds=-4), 8),
        (2, Paced(rounds=500), 12),
        (2, Paced(total=5), 12),
        (2, Paced(within_seconds=120), 5),
        (2, Paced(within_seconds=3600), 12),
        (4, Paced(rounds=4), 4),
        (4, Paced(total=7), 6),
        (4, Paced(total=3), 9),
        (4, Paced(total=25), 9),
        (4, Paced(more_rounds=-1), 6),
        (4, Paced(more_rounds=1), 12),
        (4, Paced(within_seconds=5), 3),
        (4, Paced(within_seconds=180), 6),
        (4, Paced(within_seconds=3600), 9),
    ],
)
def test_the_game_gets_longer_or_shorter_and_keeps_its_score(players, wish, played):
    teams = players // 2
    before = rounds(start(players), "ds"[:teams], "dd"[:teams])
    state = GAME.apply(before, wish)
    assert (points(state), state.quirks) == (points(before), before.quirks)
    assert words(state.news) or wish.within_seconds == 3600
    while winners(state) is None:
        state = rounds(state, "d" * teams)
    assert (len(state.past), winners(state)) == (played, PAIRS[0])


def test_a_new_total_lifts_a_limit_on_rounds():
    state = GAME.apply(GAME.apply(start(), LAST_ROUND), Paced(total=5))
    assert winners(rounds(state, "ds")) is None


@pytest.mark.parametrize(
    ("wish", "seconds"),
    [
        *((Paced(longer=1), 12), (Paced(longer=-1), 3)),
        *((Paced(round_seconds=20), 20), (Paced(round_seconds=600), 60)),
    ],
)
def test_thinking_time_changes_from_this_round_on(wish, seconds):
    (usual,) = GAME.prompt(start()).timers
    state = GAME.apply(start(), wish)
    (now,), (later,) = GAME.prompt(state).timers, GAME.prompt(rounds(state, "dd")).timers
    assert (now.seconds, later.seconds) == (seconds, seconds)
    assert now.key != usual.key  # Otherwise the old clock would run on.


def test_it_says_how_much_is_left():
    race = rounds(start(), "ds", "ds")
    assert "6 more points at least. That's about 5 minutes." in words(GAME.remaining(race))
    assert "2 rounds to go" in words(GAME.remaining(GAME.apply(race, Paced(rounds=4))))
    assert "9 rounds to go" in words(GAME.remaining(rounds(start(2), *"dsd")))
    assert GAME.remaining(GAME.apply(race, Finished())) == ()


def test_quirks_that_the_table_has_dropped_are_not_recalled():
    state = play(play(start(), "blue-blue", "different"), "same", "different")
    assert "recap_dispute" in told(GAME.apply(state, Finished()))
    others = {card.id: card for card in numbered_cards("quirk", 100)[50:]}
    state = GAME.apply(GAME.apply(state, Restocked({"quirk": others})), Finished())
    assert (points(state), "recap_dispute" in told(state)) == ([0, 4], False)


@pytest.mark.parametrize("phones_off", [False, True])
def test_a_phone_is_offered_only_if_one_can_join(phones_off):
    state = GAME.apply(start(phones_off=phones_off), Left("Ann")).but(hold="filling")
    assert ("phone" in words([GAME.prompt(state).spoken.text])) != phones_off
