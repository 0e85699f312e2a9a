import pytest

from host.speech.hearing.recognisers.grammar import ClipReading, grammar_for

ANSWERS = {
    **{"yes": "yes", "yeah": "yes", "no": "no", "four": "4", "two some": "game", "pause": "pause"},
    **{
        "blue": "blue",
        "blue and yellow": "mixed",
        "Siobhán": "s",
        "DJ_42": "d",
        "李娜": "l",
        "🎉": "p",
    },
}
GRAMMAR = grammar_for(ANSWERS, {"pause": "pause"}, ("hey host", "excuse me, host"))


def meanings(text, **options):
    return {reading.meaning for reading in GRAMMAR.read(text, **options)}


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Yes.", "yes"),
        ("Um, well, yes please", "yes"),
        ("Yeah, yes!", "yes"),
        ("4", "4"),
        ("For.", "4"),
        ("Twosome", "game"),
        ("Paws.", "pause"),
        ("Hey host, can you pause please?", "pause"),
        ("Siobhan", "s"),
        ("D.J. 42", "d"),
        ("李娜", "l"),
    ],
)
def test_a_phrase_is_read_however_it_is_written(text, meaning):
    assert meanings(text) == {meaning}


@pytest.mark.parametrize(
    "text", ["", "um", "yes, no", "yesterday", "I said yes", "yes it rained", "hey host, four"]
)
def test_anything_more_or_less_than_a_phrase_is_no_sentence(text):
    assert meanings(text) == set()


def test_fillers_and_slips_cost_something():
    def cost(text):
        return min(GRAMMAR.read(text).values())

    assert cost("yes") == cost("hey host pause") == 0
    assert cost("um um yes") > cost("um yes") > 0
    assert cost("a host pause") > 0


def test_only_a_wake_phrase_counts_amid_talk():
    assert "pause" in meanings("and then excuse me host pause so anyway", amid_talk=True)
    assert meanings("and then a host paused the film", amid_talk=True) == set()
    assert meanings("and then excuse me host pause") == set()
    assert meanings("and then pause", amid_talk=True) == set()


def test_a_phrase_may_go_on_only_if_that_would_change_its_meaning():
    assert GRAMMAR.may_go_on(ClipReading(phrase="blue", meaning="blue"))
    assert GRAMMAR.may_go_on(ClipReading(wake="hey host"))
    assert not GRAMMAR.may_go_on(ClipReading(phrase="yes", meaning="yes"))
