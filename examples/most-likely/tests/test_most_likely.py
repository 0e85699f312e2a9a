from host.testing import Contract, Driver


class TestContract(Contract):
    game = "most-likely"


def test_the_most_cards_wins():
    table = Driver("most-likely", players=3, settings=["most_likely.rounds=3"])
    table.say("Ben", "it's got to be Ann", "definitely Ben")
    assert (table.points, table.view().winners) == ([1, 2, 0], ("Ben",))


def test_the_host_ends_it_early_with_no_help_from_the_game():
    for ending in (["last round", "Ben"], ["we have to go", "yes"]):
        table = Driver("most-likely", players=3)
        assert "Ben!" in table.say("Ben", *ending)
        assert [event["winners"] for event in table.reported("over")] == [("Ben",)]


def test_it_explains_itself():
    table = Driver("most-likely", players=3)
    assert "miss the bus" in table.say("give us an example")
    assert "points one finger" in table.say("hey host, what do you mean by fingers?")
