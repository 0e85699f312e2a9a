"""Tables that banter, argue and change their minds get a fitting reply. See ../shared/talk."""

import re
from functools import cache
from itertools import count
from pathlib import Path

import pytest

from host.core.cards import Card
from host.testing import Driver, all_cards
from tests.table import TO_THE_TALK
from training.corpus import read_tsv

SOURCE = Path(__file__).parents[3] / "shared" / "talk" / "five-evenings.tsv"
GUESTS = {
    "1": ("Gaz", "Shell", "Dave", "Trish"),
    "2": ("Maddie", "Tyler", "Mike", "Grandma"),
    "3": ("Xiaoming", "Jose", "Priya", "Rajesh"),
    "4": ("Anna", "Tom"),
    "5": ("Gaz", "Shell", "Dave", "Trish"),
}
CARDS = {"quirk": ("folding a map", "sharing chips"), "question": ("Best toy?", "Trust a robot?")}
ACTION = "hey host, {0} plays an action on {1}"
WON = ("play to three", "be brief", *["ready", "different", "same"] * 2)

# For each moment: the game, and what has been said. A number is a wait, in seconds.
MOMENTS = {
    "choosing a game": (None,),
    "(first |second |last )?name": (None, "two some", "four"),
    "how many": (None, "two some"),
    "choosing a game, two players": (None, "there are two of us"),
    "is (it|that) the same table again": (None,),
    "who is your partner": (None, "two some", "{0}, {1}, {2} and {3}", "no", "the teams"),
    "what's wrong.*": (None, "two some", "four", "Ann", "Ben", "Cat", "Grandma Jean", "no"),
    "which name is wrong": (
        *(None, "two some", "four", "Ann", "Ben", "Cat", "Grandma Jean"),
        "no",
        "a name",
    ),
    "roster check": (None, "two some", "four", "Ann", "Ben", "Cat", "Grandma Jean"),
    "choosing a way": (None, "mixed company", "Ann, Ben and Cat", "yes"),
    "choosing cards": (None, "mixed company", "Ann, Ben and Cat", "yes", "voice"),
    "is everyone happy.*": (None, "mixed company", "Ann, Ben and Cat", "yes", "voice", "pink"),
    "next reveal.*": ("two-some", "ready", "same"),
    "reveal|banter|argument|first reveal|host asked.*|reveal, same.*": ("two-some", "ready"),
    "after undo.*": ("two-some", "ready", "same", "same", "undo"),
    "after hang on": ("two-some", "ready", "hang on"),
    "mid-game|round 2": ("two-some", "ready", "different", "same", "ready"),
    "just after end the game": ("two-some", "ready", "different", "same", "stop the game", "yes"),
    "four-way tie": ("two-some", "last round", "ready", "different", "different"),
    "after the verdict": ("two-some", "last round", "ready", "different"),
    "stuck at a name.*": ("two-some", "ready", "new player"),
    "really stop": ("two-some", "stop the game"),
    "after goodnight": ("two-some", "stop the game", "yes"),
    "after the winner": ("two-some", *WON),
    "question vote.*": ("mixed-company",),
    "conversation|conversation, banter|off topic": ("mixed-company", *TO_THE_TALK),
    "after the wrong question.*": ("mixed-company", "first"),
    "conversation, no verdict.*|after being told.*": ("mixed-company", *TO_THE_TALK),
    "who is playing the Action": (
        "mixed-company",
        *TO_THE_TALK,
        "hey host, action",
        8,
    ),
    "is someone taking the seat": ("mixed-company", *TO_THE_TALK, "hey host, {3} is leaving"),
    "name of the person.*|after Duplicate name": (
        *("mixed-company", *TO_THE_TALK),
        "hey host, {3} is leaving",
        "yes",
    ),
    "Action verdict": ("mixed-company", *TO_THE_TALK, ACTION, 20),
    "after a penalty": ("mixed-company", *TO_THE_TALK, ACTION, 20, "no"),
    "time up.*": ("mixed-company", *TO_THE_TALK, 365),
    "did anyone fail.*": ("mixed-company", *TO_THE_TALK, "hey host, move on"),
    "Trophy": ("mixed-company", *TO_THE_TALK, "hey host, move on", "nobody", "{1}"),
}

# What should happen, as a pattern for "<the id acted on>: <the reply>".
FITTING = {
    "take Shell": "Shell:",
    "take Trish": "Trish:",
    "Grandma": "Grandma:",
    "Rajesh": "Rajesh:",
    "rename to Grandma": r".*: Grandma\b(?! Jean)",
    r"score as same.*|same": "(same|yellow-yellow):",
    "correct the last round.*": "undo:.*Different",
    "pause|wait|hold|wait, then.*|pause .*": "pause:",
    "a quip.*|say that it only.*|a joke.*|thanks|you're welcome": "chat:",
    "say no, or change voice": "change-voice:.*voice",
    "yes": "yes:",
    "offer Mixed Company": "mixed-company:",
    "wake on oi host|new question.*|skip the cards": "(skip|move-on):",
    "recommend.*|Two Some for two": r"(recommend|best-\d|[27]|children):",
    "voice": "voice:",
    "green": "children:.*children can play",
    "start an Action.*": "action:",
    "Action: Maddie on Tyler": "0>1:",
    r"Action \(it works.*": "1>2:",
    "undo the verdict": "undo:",
    "5 minutes": "more-time:.*5 minutes",
    "read (Maddie|Xiaoming)'s Challenge": "challenge:0:",
    "ask who .*": ".*(Mom|Dad).*\\?",
    "Grandma failed": "failed:Grandma:",
    "Maddie": "Maddie:",
    "Xiaoming": "Xiaoming:",
    "swap Maddie's Challenge": "Maddie:",
    "swap Jose's Challenge": "Jose:",
    "make this the last round": "last-round:",
    "6": "6:",
    "explain veto": "rules:.*veto",
    "explain quirk": "rules:.*Quirk",
    "a worked example": "rules:",
    "read the second question": "repeat:.*robot",
    "the second": "2:",
    "seat Agnieszka|use the name given.*": "new-player:.*Agnieszka",
    "list the players": "who:.*Rajesh",
    "4 rounds left": "round:",
    "Two Some": "(two-some|mixed-company):",  # The other game, whichever was played.
    "offer to stop|end and name the leader": "(stop|last-round):",
    "one for blue.*": "fingers:",
    "say how to add cards": "help:.*deck",
    "switch off.*": "shut-down:.*plug",
    "restore the couples": "teams:",
    "take all four": "Gaz:.*Shell.*Dave.*Trish",
    "correct Gaz and Shell": "undo:.*Different",
    "rematch, ask for partners": "(again|teams):.*(partner|with)",
    "pair Gaz with Dave": "Dave:",
    "offer a tie-break.*": "tie-break:",
    "ask for the new name|match Grandma Dear": r"(Grandma Jean|name):|.*a name is wrong",
    "explain, pick voice": "difference:.*suggest the main game",
    "explain, or offer.*|explain|reword it|explain the scale": "(rules|help):",
    "ask for just one": ".*Trophy|.*[Ww]ho",
    "end now and name a winner|name the leader": ".*[Ss]top the game",
    "Mike was leading on 4": "(scores|champions):.*Maddie and Tyler",
    "drop Maddie.*": "(no|leave):",
    "count down again": "(pause|repeat):",
    "switch to the robot question": "undo:",
    "move Agnieszka.*": "(yes|Agnieszka):.*Agnieszka",
    "sit Priya out, or wait": "(pause|skip):",
    "say that there is nothing to correct": "undo:",
    "reassure.*": "colleagues:",
    "ask the question again": "ready:.*Show!.*different",
    "ask: same, then.|check: different.": r".*\?",
    "say the penalty cards.*": "to-win:.*soulmates",
    "offer Questions for two": "mixed-company:",
    "milder cards.*": "blue:.*blue cards",
    "change the cards, keep the score": ".*blue cards.*happy",
    "Gaz and Shell won Two Some": "champions:.*Gaz and Shell",
    "pink, with a check": "pink:",
    "split the shared seat": "(new-player|teams):.*Agnieszka",
    "ban the card": "never-again:",
    "say what has changed": "brief:.*[Bb]rief",
}


# The host still has no fitting reply to these.
UNANSWERED = {
    "right i'm gaz and this is my missus shell and that's dave and trish",
    "no maddie's in bed",
    "hey host no we wanted the robot question",
    "yes agnieszka can take it",
    "it is the same agnieszka",
    "badly",
    "hey host agnieszka wants her own seat",
    "hey host is that good",
    "same as last time",
}


def lookup(table, text):
    return next((value for key, value in table.items() if re.fullmatch(key, text)), None)


def rows():
    for evening, moment, said, _, should in read_tsv(SOURCE) if SOURCE.is_file() else ():
        if (steps := lookup(MOMENTS, moment)) and (fitting := lookup(FITTING, should)):
            is_mixed = steps[0] == "mixed-company" or "other one" in said
            names = GUESTS["1" if is_mixed and evening == "4" else evening]
            is_regular = "same table" in moment or "last week" in said or "last time" in said
            rating = "pink" if "less rude" in said else "green"
            marks = [pytest.mark.xfail(strict=True)] * (said in UNANSWERED)
            yield pytest.param(
                names, steps, said, fitting, is_regular, rating, id=said, marks=marks
            )


def seated(names, game, rating, seed, data=None):
    way, players = "voice" if game == "mixed-company" else None, names if game else ()
    options = {"way": way, "rating": game and rating, "microphone": True}
    ours = [Card(kind, text, "green", own=True) for kind in CARDS for text in CARDS[kind]]
    return Driver(game, players, cards=(*ours, *all_cards()), seed=seed, data=data, **options)


@cache
def seed_for(names, game, rating):
    """With it, the cards that the guests speak of come up in the order that they had."""
    seconds = ((seed, seated(names, game, rating, seed).prompt.cards[1]) for seed in count(1))
    return next(seed for seed, card in seconds if card.text == CARDS[card.type][1])


def table_at(names, game, *steps, rating, data):
    seed = 1 if data or not game else seed_for(names, game, rating)
    table = seated(names, game, rating, seed, data)
    for step in steps:
        table.say(step.format(*names)) if isinstance(step, str) else table.wait(step)
    return table


@pytest.mark.skipif(not SOURCE.is_file(), reason="needs ../shared/talk/five-evenings.tsv")
@pytest.mark.parametrize(
    ("names", "steps", "said", "fitting", "is_regular", "rating"), [*rows()] or [("",) * 6]
)
def test_it_gets_a_fitting_reply(names, steps, said, fitting, is_regular, rating, tmp_path):
    if is_regular:
        last_week = table_at(names, "two-some", *WON, "goodnight", rating="pink", data=tmp_path)
        last_week.close()
    table = table_at(names, *steps, rating=rating, data=tmp_path if is_regular else None)
    before = len(table.reported("heard"))
    reply = table.say(said)
    heard, *_ = *table.reported("heard")[before:], {}
    assert re.match(fitting, f"{heard.get('control') or heard.get('choice')}: {reply}")
