import pytest

from host.core.sound import Clip
from host.speech.synthesis.sentences import sentences

ANN, BEN = Clip("a", "Ann"), Clip("b", "Ben")


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        (["Same, no point. Cat and Dev?"], [["Same, no point."], ["Cat and Dev?"]]),
        (["Ask Dr. J. Smith for 2.5 pies!"], [["Ask Dr. J. Smith for 2.5 pies!"]]),
        (['Say "why?" Then wait.'], [['Say "why?"'], ["Then wait."]]),
        (["Over to ", "Ann", "."], [["Over to Ann."]]),
        ([ANN, " and ", BEN, "? Go."], [[ANN, "and", BEN], ["Go."]]),
        ([ANN, "'s turn. ", BEN, ", wait."], [[ANN, "turn."], [BEN, "wait."]]),
        (["Hello [[h@l'oU]]\0 there"], [["Hello h@l'oU there"]]),
        (["", " ... ", "🎉"], []),
    ],
)
def test_a_line_is_cut_into_what_an_engine_can_say(parts, expected):
    assert [[phrase.sound for phrase in sentence] for sentence in sentences(parts)] == expected


def test_a_comma_after_a_name_is_a_longer_pause():
    ((with_comma, _),), ((without, _),) = sentences([ANN, ", go"]), sentences([ANN, " wins"])
    assert with_comma.pause > without.pause
