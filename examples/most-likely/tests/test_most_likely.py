from host.testing import Contract, Driver


class TestContract(Contract):
    game = "most-likely"


def test_the_most_cards_wins():
    table = Driver("most-likely", players=3, settings=["most_likely.rounds=3"])
    table.say("Ben", "it's got to be Ann", "definitely Ben")
    assert (table.points, table.view().winners) == ([1, 2, 0], ("Ben",))
