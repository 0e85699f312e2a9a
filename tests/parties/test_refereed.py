"""A few games of the random play that `benchmarks.random_play` runs by the thousand."""

from collections import Counter

import pytest

from rig.overhearing import score_in
from rig.refereed import SETUPS, play_refereed


@pytest.mark.slow
@pytest.mark.parametrize(("game", "way"), SETUPS)
def test_the_host_agrees_with_a_plain_referee_whatever_is_undone(game, way):
    done = Counter()
    for seed in range(4 if way else 10):
        done.update(play_refereed(game, way, seed))
    wanted = {"undo", "reopen", "refusal", "aloud", "correction", "rename"}
    assert wanted | ({"change"} if way is None else set()) <= set(+done)


@pytest.mark.long
@pytest.mark.parametrize(
    ("game", "way", "seed"),
    [("mixed-company", "classic", 1025), ("two-some", None, 1976)],
    ids=["an old name is taken", "a vote is changed after another guest has shown"],
)
def test_it_agrees_in_the_rare_cases_of_the_long_run(game, way, seed):
    assert play_refereed(game, way, seed)["undo"]


@pytest.mark.parametrize(
    ("caption", "score"),
    [
        ("They lead, 2 to nothing!", {"top": 2, "second": 0}),
        ("As it stands: Ann and Ben, 1; Cat, minus 2.", {("Ann", "Ben"): 1, ("Cat",): -2}),
        ("With 1 point, the win goes to Ann!", {"top": 1}),
        ("Ann and Ben?", None),
    ],
)
def test_the_score_is_made_out_from_the_words(caption, score):
    assert score_in(caption) == score
