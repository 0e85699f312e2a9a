"""A plug-in game gets the common meanings for nothing, and its own by listing examples."""

import pytest
from msgspec.structs import replace

from host.core import kit
from host.testing import Driver
from tests.encoder import ENCODER, needs_encoder

LINES = """
[text]
ask = "Tea or coffee?"
[call]
say = ["Tea or coffee?"]
"""
EXAMPLES = {
    "tea": """# For those who never say the word.
put the kettle on
i could murder a cuppa
a nice brew would do me
earl grey if you have it
something with a teabag in it
make us a pot of darjeeling
a cuppa with two sugars
i fancy a brew
""",
    "coffee": """i need an espresso
a flat white for me
something with plenty of caffeine
i'd kill for a latte
a strong americano please
make mine a cappuccino
a double espresso would wake me up
a cup of joe
""",
}


class State(kit.DealtState, frozen=True, kw_only=True):
    orders: tuple[str, ...] = ()


class Drinks(kit.BaseGame[State]):
    def begin(self, state):
        return state

    def step(self, state):
        choices = tuple(kit.Choice(drink, drink.title(), (drink,)) for drink in EXAMPLES)
        line, key = self.spec.line, str(len(state.orders))
        ask = kit.Ask(key, "drink", state.table.names, line("ask"), choices, call=(line("call"),))
        return kit.Prompt(key=key, step="order", asks=(ask,))

    def answer(self, state, answer):
        return state.but(orders=(*state.orders, answer.choice))


def game(tmp_path, examples, encoding="utf-8"):
    folder = tmp_path / "drinks"
    (folder / "examples").mkdir(parents=True)
    (folder / "lines.toml").write_text(LINES)
    for name, text in examples.items():
        (folder / "examples" / f"{name}.txt").write_text(text, encoding, newline="\r\n")
    spec = kit.Spec(name="drinks", title="Last Orders", folder=folder, state_type=State, cards=())
    return type("Drinks", (Drinks,), {"spec": replace(spec, asks_rating=False)})()


@pytest.fixture(params=[None, pytest.param(ENCODER, marks=needs_encoder, id="encoder")])
def encoder(request):
    return request.param


def test_it_gets_the_common_meanings_with_no_examples(tmp_path, encoder):
    table = Driver(None, 4, others=[game(tmp_path, {})], encoder=encoder)
    table.say("I reckon we should have a go at Last Orders tonight")
    table.say("I'm quite tempted by the coffee", "whichever one you said first")
    table.say("I spilt tea all down my shirt on Tuesday", "sorry, I didn't catch a word of that")
    assert table.state.orders == ("coffee", "tea")
    assert table.reported("heard")[-1]["control"] == "repeat"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_it_learns_its_own_meanings_with_no_training_step(tmp_path, encoder, encoding):
    table = Driver("drinks", 4, others=[game(tmp_path, EXAMPLES, encoding)], encoder=encoder)
    table.say("ooh I'd love a nice cuppa", "an espresso would be great", "who parked on the lawn")
    table.say("could you speak a little louder for us")
    assert table.state.orders == ("tea", "coffee")
    assert table.reported("heard")[-1]["control"] == "louder"
