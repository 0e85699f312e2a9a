"""One model-written case of each kind of sentence, at the moments of real games."""

from functools import cache

import pytest
from msgspec.structs import replace

from host.core.lines import Line
from host.core.prompts import Ask, Choice
from host.core.sound import Heard
from host.testing.moments import table_at


@cache
def at(kind):
    vocabulary = table_at(kind).parts.vocabulary
    return vocabulary.language, vocabulary.moment


def read(kind, said, **changes):
    language, moment = at(kind)
    moment = replace(moment, **changes)
    learned = language.understanding(moment).read(0, said, woken=False)
    by_learning = learned.meaning if isinstance(learned, Heard) and learned.sure else None
    return language.sentences(moment, woken=False).read(said) or by_learning


@pytest.mark.parametrize(
    ("kind", "said", "means"),
    [
        ("game", "Um, let's do the couples one, please", "choice:two-some"),
        ("game", "the second one", "choice:mixed-company"),
        ("game", "you pick", "any"),
        ("game", "not Two Some", "choice:mixed-company"),
        ("game", "Two Some, there's six of us", "choice:two-some\nstanding:count:6"),
        ("game", "what's the difference?", "standing:query:difference"),
        ("count", "We are 6", "choice:6"),
        ("count", "three couples", "choice:6"),
        ("count", "me plus three", "choice:4"),
        ("count", "Eight, no, sorry, nine", "choice:9"),
        ("count", "Nine, no, tell a lie, ten", "choice:10"),
        ("count", "Ten, well, nine without the baby", "choice:9"),
        ("rating", "Blue was tempting, but let's go green", "choice:green"),
        ("reveal", "Different spelling, that's all, so same", "choice:same"),
        ("reveal", "Different, oh, hold on. They are the same", "choice:same"),
        ("verdict", "No, sorry, my mistake. Yes, he did", "choice:yes"),
        ("reveal", "could we squeeze the rest into twenty minutes", "standing:table:deadline"),
        ("reveal", "can we knock a couple of rounds off", "standing:table:fewer-rounds"),
        ("reveal", "I'd understand better with an example", "rules:example"),
        ("rating", "we're all adults", "choice:pink"),
        ("rating", "green, not pink", "choice:green"),
        ("reveal", "we both said yellow", "choice:yellow-yellow"),
        ("reveal", "one and two", "choice:blue-yellow"),
        ("reveal", "not the same", "choice:different"),
        ("reveal", "blue, no, yellow", "choice:yellow"),
        ("reveal", "Same, we're never going to win", "choice:same"),
        ("reveal", "this one's rubbish, next one", "skip:card"),
        ("reveal", "hang on, what was blue?", "standing:query:what-blue"),
        ("reveal", "Ben's heading home", "standing:leaver:Ben"),
        ("reveal", "I want a different partner", "teams"),
        ("reveal", "I don't get it", "rules"),
        ("question", "it's a tie", "choice:tie"),
        ("verdict", "yeah, no, he didn't", "choice:no"),
        ("verdict", "no, he did it", "choice:yes"),
        ("time-up", "we don't need more time", "choice:move-on"),
        ("time-up", "five more minutes", "choice:more-time"),
        ("failed", "they all did it", "choice:nobody"),
        ("trophy-target", "not Ben, Cat", "choice:Cat"),
    ],
)
def test_it_is_understood(kind, said, means):
    assert read(kind, said) == means


@pytest.mark.parametrize(
    ("kind", "said"),
    [
        ("count", "I've got work at six"),
        ("rating", "that's rude"),
        ("reveal", "he had the same problem"),
        ("reveal", "we picked the same film last Friday"),
        ("reveal", "Slow down, Ben, that's your third"),
        ("reveal", "Turn it down, the sauce is burning"),
        ("question", "the first one sounds awful"),
        ("verdict", "she failed her driving test"),
        ("failed", "Ben didn't fail"),
        ("trophy-target", "Hi Cat"),
        ("trophy-target", "Could you open a window, Dev?"),
    ],
)
def test_side_talk_gets_nothing(kind, said):
    assert read(kind, said) is None


def test_only_a_plain_correction_goes_to_an_earlier_answer():
    earlier = (replace(at("reveal")[1].ask, who=("Cat", "Dev")),)
    told = {"earlier": earlier, "standing": ()}  # They have had their turn.
    assert read("reveal", "no, we were different", earlier=earlier) == "choice:different"
    assert read("reveal", "that's wrong, we matched", earlier=earlier) == "earlier:?:same"
    assert read("reveal", "Cat and Dev were the same", **told) == "earlier:0:same"
    assert read("ready", "no, we were different", earlier=earlier) == "earlier:?:different"


def test_while_paused_only_resuming_counts():
    assert read("reveal", "okay, we're back", paused=True) == "resume"
    assert read("reveal", "who's winning?", paused=True) is None


def test_an_ask_with_no_templates_gets_the_general_frames():
    choices = tuple(Choice(name, name, (name,)) for name in ("tea", "hot (milk)"))
    ask = Ask("drink", "drink", ("Ann",), Line("drink"), choices, call=())
    assert read("game", "we'll go with hot milk, thanks", ask=ask) == "choice:hot (milk)"
    assert read("game", "the first one", ask=ask) == "choice:tea"
    assert read("game", "I spilt my tea", ask=ask) is None


def test_a_typing_slip_is_understood():
    assert read("reveal", "we were diferent") == "choice:different"
    assert read("reveal", "we went to a different pub") is None
