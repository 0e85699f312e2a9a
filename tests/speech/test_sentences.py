import pytest

from host.core.sound import Clip
from host.speech.spoken import spoken
from host.speech.synthesis.sentences import sentences

ANN, BEN = Clip("a", "Ann"), Clip("b", "Ben")


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        (["Same, no point. Cat and Dev?"], [["Same, no point."], ["Cat and Dev?"]]),
        (["Ask Dr. J. Smith for 2.5 pies!"], [[spoken("Ask Dr. J. Smith for 2.5 pies!")]]),
        (['Say "why?" Then wait.'], [['Say "why?"'], ["Then wait."]]),
        (["Over to ", "Ann", "."], [["Over to Ann."]]),
        ([ANN, " and ", BEN, "? Go."], [[ANN, "and", BEN], ["Go."]]),
        ([ANN, "'s turn. ", BEN, ", wait."], [[ANN, "turn."], [BEN, "wait."]]),
        (["Hello [[h@l'oU]]\0 there"], [["Hello h at l'oU there"]]),
        (["", " ... ", "🎉"], []),
    ],
)
def test_a_line_is_cut_into_what_an_engine_can_say(parts, expected):
    assert [[phrase.sound for phrase in sentence] for sentence in sentences(parts)] == expected


def test_a_comma_after_a_name_is_a_longer_pause():
    ((with_comma, _),), ((without, _),) = sentences([ANN, ", go"]), sentences([ANN, " wins"])
    assert with_comma.pause > without.pause


def pieces(*parts):
    return [[piece.sound for phrase in s for piece in phrase.pieces] for s in sentences(parts)]


def test_a_line_is_made_of_the_same_pieces_as_its_parts_alone():
    parts = ["Blue: ", "parking 2 cars", ". Yellow, ", "Ann", ", ", "Ben", " have ", "12", "."]
    assert pieces(*parts) == [
        ["Blue:", "parking two cars"],
        ["Yellow,", "Ann", "Ben", "have", "twelve"],
    ]
    alone = [text for part in parts for sentence in pieces(part) for text in sentence]
    assert alone == [text for sentence in pieces(*parts) for text in sentence]
    assert [s[0].sound for s in sentences(parts)][1] == "Yellow, Ann, Ben have twelve."


@pytest.mark.parametrize(
    "parts",
    [("It costs $", "5", "."), ("Ask Prof.", " Lee at ", "9 a.m.", " sharp."), ("Ann", "'s go.")],
)
def test_parts_that_need_each_other_are_said_as_one_text(parts):
    assert [[phrase.sound for phrase in s] for s in sentences(parts)] == [[spoken("".join(parts))]]


def test_a_beat_divides_a_sentence_and_a_question_is_marked_at_its_end():
    found = sentences(["The winner is ", "Ann", "! ", "Again, ", BEN, "?"], beats=[1, 2])
    assert [[(p.sound, p.beat, p.asks) for p in sentence] for sentence in found] == [
        [("The winner is", False, False), ("Ann!", True, False)],
        [("Again,", True, False), (BEN, False, True)],
    ]
