"""Model-written lines of each kind that the host once took wrongly, as a guest would type them."""

from functools import cache

import pytest

from host.core.sound import Heard
from host.testing.moments import table_at
from tests.encoder import ENCODER, needs_encoder

pytestmark = needs_encoder

RESULTS = "standing:table:champions"

# These are still read otherwise, or only checked.
UNMENDED = {
    "I did two and Nana did two",
    "let's make this the last one, I want to try the other game",
}


@cache
def keyboard_at(kind):
    table = table_at("reveal" if kind == "stop" else kind, encoder=ENCODER)
    if kind == "stop":
        table.say("stop the game")
    return table.parts.keyboard


def read(kind, said):
    """What the host acts on or offers, and whether it is sure."""
    heard = keyboard_at(kind).read(said, woken=False)
    return (heard.meaning, heard.sure) if isinstance(heard, Heard) else ("", False)


@pytest.mark.parametrize(
    ("kind", "said"),
    [
        ("trophy-target", "well not Ben, that's for sure"),
        ("trophy-target", "anyone but Cat"),
        ("trophy-target", "it can't be Dev"),
        ("challenge-target", "oh, not to Ben"),
        ("trophy-target", "Ben or Cat"),
        ("reveal", "same or different what? we've forgotten"),
        ("reveal", "was that same or different?"),
        ("game", "Two Some or Mixed Company?"),
        ("rating", "hmm, green or pink"),
    ],
)
def test_a_ruled_out_name_or_both_options_are_no_answer(kind, said):
    assert "choice:" not in read(kind, said)[0]


@pytest.mark.parametrize(
    ("kind", "said", "means"),
    [
        ("trophy-target", "why not Ben", "choice:Ben"),
        ("trophy-target", "it couldn't be anyone but Cat", "choice:Cat"),
        ("failed", "the rest of us managed it, just not Ben", "choice:failed:Ben"),
        ("reveal", "same or different? we were different", "choice:different"),
        ("reveal", "I did two and Ben did two", "choice:yellow-yellow"),
        ("reveal", "I did two and Nana did two", "choice:same"),
        ("reveal", "I did one and Nana did two", "choice:different"),
        ("reveal", "Same, but Ben changed his fingers, I saw him, cheat!", "choice:same"),
        ("game", "but me and Nana won too! who won Two Some?", RESULTS),
        ("game", "hello again! who won last week?", RESULTS),
        ("game", "how did we do last week?", RESULTS),
        ("stop", "And who won the first game?", RESULTS),
        ("reveal", "let's make this the last one, I want to try the other game", "last-round"),
        ("reveal", "one more and then bed", "last-round"),
        ("stop", "not yet", "choice:no"),
        ("stop", "not yet, after two more", "choice:no"),
        ("stop", "nooo one more, please!", "choice:no"),
        ("stop", "Yes, afraid so", "choice:yes"),
        ("failed", "No! Ben did do his, give him the point back", "undo"),
        ("failed", "That's not fair, I did say it, you just weren't listening", "undo"),
        ("again", "what do you mean, strangers?", "rules:term"),
        ("reveal", "okay got mine", "choice:ready"),
        ("reveal", "wait, we weren't ready!", "choice:not-ready"),
        ("time-up", "Let's crack on", "choice:move-on"),
        ("time-up", "we've all had a turn", "choice:move-on"),
        ("time-up", "okay I think we're done with this one", "choice:move-on"),
        ("reveal", "gentler please", "standing:rating:green"),
        ("game", "we're all from the same firm", "standing:company:colleagues"),
        ("game", "my little one wants to play too", "standing:children:children"),
        ("challenge-target", "You choose for all of them", "choice:all-dealt"),
    ],
)
def test_it_is_acted_on(kind, said, means, request):
    request.applymarker(pytest.mark.xfail(said in UNMENDED, reason="unmended", strict=True))
    assert read(kind, said) == (means, True)


@pytest.mark.parametrize(
    ("kind", "said", "reply"),
    [
        ("reveal", "just two more rounds then we'll stop", "2 rounds to go"),
        ("way", "what do you mean, voice?", "every card read aloud"),
        ("game", "Seven of us, we work together. What would you recommend?", "For colleagues"),
    ],
)
def test_it_gets_its_reply(kind, said, reply):
    assert reply in table_at(kind, encoder=ENCODER).say(said)
