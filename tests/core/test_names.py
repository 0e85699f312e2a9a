import pytest

from host.core.names import is_first_name, name_in, sound_alike
from host.core.phrases import ALIASES

GIVEN = {
    "Priya": "Priya",
    "priya.": "Priya",
    "Sheila?": "Sheila",
    "hi, I'm Priya": "Priya",
    "Hi, my name is Priya, nice to meet you!": "Priya",
    "um, it’s Tom": "Tom",
    "call me Jo": "Jo",
    "you can call me Trouble": "Trouble",
    "call me Lovely": "Lovely",
    "I'm Jonathan, but call me Jon": "Jon",
    "I'm Priya and this is Tom": "Priya",
    "my name is Priya and her name is Jo": "Priya",
    "No, it's Priya, not Freya": "Priya",
    "Sara with no H": "Sara",
    "Dev here": "Dev",
    "this is my wife Ngozi": "Ngozi",
    "Mary Jane": "Mary Jane",
    "mary-jane": "Mary-Jane",
    "Ann B": "Ann B",
    "Big Dave": "Big Dave",
    "Jan van der Berg": "Jan van der Berg",
    "D'Arcy": "D'Arcy",
    "McKenzie": "McKenzie",
    "I'm Will": "Will",
    "Zaphod": "Zaphod",
    "José": "José",
    "Ольга": "Ольга",
    "王芳": "王芳",
    "it's P R I Y A": "Priya",
    "P-R-I-Y-A": "Priya",
    "Neve, that's N. I. A. M. H.": "Niamh",
    "A double N": "Ann",
    "J O": "Jo",
    "I'm T.J.": "TJ",
}
TALK = (
    *("", "  ", "???", "4", "I", "hi", "I'm", "my name is", "Mm-hmm.", "Uh-huh", "O K", "ha ha"),
    *("wait, who's next?", "that's not my name", "no that's not my name", "hang on", "go back"),
    *("what?", "I'm starving", "I'm not playing", "call me later", "my name is wrong", "it's fine"),
    *("Ann and Ben", "pass the crisps", "Tom, come here", "where's Priya", "one second", "cheers"),
    *("thank you", "you go first", "will you", "breaking news tonight", "is it plan B"),
    *("what's the name of that Thai place?", "large iced vanilla latte", "Tom is not here"),
)


@pytest.mark.parametrize(("said", "name"), GIVEN.items())
def test_the_name_is_picked_out(said, name):
    assert name_in(said) == name


@pytest.mark.parametrize("said", TALK)
def test_talk_holds_no_name(said):
    assert name_in(said) is None


def test_an_animal_can_be_a_name():
    assert tuple(map(name_in, ALIASES)) == ALIASES


def test_first_names_are_known_however_they_are_written():
    assert is_first_name("JOSÉ") and is_first_name("Mary Jane")
    assert not is_first_name("Zaphod")


@pytest.mark.parametrize(
    "pair",
    [
        *("Jon John", "Sara Sarah", "Ann Anne", "Sean Shaun", "Catherine Kathryn", "Jo Joe"),
        *("Steven Stephen", "Chris Kris", "Eric Erik", "Claire Clare", "Sophia Sofia", "Lee Leigh"),
        *("Geoff Jeff", "Niamh Neve", "Mark Marc", "Alan Allen", "Vicky Vikki", "Priya Pria"),
        *("Zoë Zoey", "Mary-Ann Maryann", "Jane Jayne", "Brian Bryan", "Philip Filip", "Ян ян"),
    ],
)
def test_names_that_sound_alike(pair):
    assert sound_alike(*pair.split())


@pytest.mark.parametrize(
    "pair",
    [
        *("Tom Tim", "Ann Anna", "Dan Don", "Ben Ken", "Kate Cat", "Jo Jay", "Mary Mario"),
        *("Sam Pam", "Jan Jane", "Julia Julie", "Alex Alexa", "王芳 李明", "Ольга Иван"),
    ],
)
def test_names_that_do_not(pair):
    assert not sound_alike(*pair.split())
