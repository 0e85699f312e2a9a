"""After the winner and after goodnight, the host hears a parting word and nothing else."""

import pickle

import pytest

from host.core.errands import Errand
from host.core.sound import Missed
from host.session.input.attention import PARTING_SECONDS
from host.session.ports import Notice
from tests.table import ROUND, Table, hear, keys, two_some, win


def test_thanks_just_after_the_winner_needs_no_wake_phrase():
    assert "host.chat_thanks" in keys(win(two_some()), "thank you, that's very kind")


def test_a_parting_word_is_answered_for_a_while_and_nothing_else_is():
    table = win(two_some())
    table.say("goodnight")
    assert "host.chat_thanks" in keys(table, "thank you")
    assert "host.goodnight_again" in keys(table, "night night")
    assert not table.say("let's play", "where's my coat", "thanks for dinner, Sarah").strip()
    assert table.view().conversation and table.parts.history.asleep
    table.wait(PARTING_SECONDS)
    assert not table.say("thank you", "goodnight", "who won").strip()


def test_the_microphone_is_given_the_parting_words_and_chatter_gets_no_reply():
    table = win(two_some(microphone=True))
    table.say("goodnight")
    expect = table.session._expecting
    assert not expect.bare and expect.sentences.read("thank you") == "chat:thanks"
    assert (
        pickle.loads(pickle.dumps(expect)).understanding.read(0, "let's play", woken=False) is None
    )
    assert not table.send(Missed(expect.token))
    table.wait(PARTING_SECONDS)
    assert table.session._expecting.sentences is None


@pytest.mark.parametrize("at", [lambda: Table(None, 0), lambda: win(two_some()), two_some])
def test_nothing_is_asked_after_the_goodbye_of_a_shut_down(at):
    table, done = at(), []
    table.ports.errands[Errand.SHUT_DOWN] = lambda: done.append(True)
    hear(table, "shut-down", "turn yourself off")
    assert table.say("yes") + table.send(Notice("Goodbye.")) + table.wait(60) == "Goodbye."
    assert done


def test_goodnight_after_the_end_gets_a_reply_and_no_question():
    table = two_some(*ROUND, "stop the game", "yes")
    assert table.say("hey host, goodnight") and table.parts.modes.question is None
