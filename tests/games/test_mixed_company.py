from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host.core.cards import RATINGS, within
from host.core.controls import Control
from host.core.errors import Refused, UserError
from host.core.requests import Command
from host.core.sound import Room
from host.core.views import Reveal
from host.games.mixed_company.commentary import unplayed_charges
from tests.table import NAMES, Table, all_cards, numbered_cards


def classic(players=4, **options):
    table = Table("mixed-company", players, way="classic", voice=False, **options)
    return table.join(*table.names)


def by_voice(way="voice", players=4, **options):
    return Table("mixed-company", players, way=way, **options)


def to_the_talk(table):
    """Past the Challenges, which go round the table, and any pause in the reading."""
    table.play_until("talk")
    while table.state.breaths:
        table.wait(2)
    return table


def hand(table, name, card_type):
    return [card.text for card in table.view(name).hand if card.type == card_type]


def vote(table, **ballots):
    for name, choices in ballots.items():
        for choice in choices.split():
            table.pick(name, choice)


def questions_played(table):
    played = []
    for _ in range(3):
        played.append(table.play_until("talk").board[0])
        table.advance()
    return played


def at_the_ballot(players):
    """The table, and who submitted each position on the board."""
    table = classic(players)
    submitted = {hand(table, name, "question")[0]: name for name in table.names}
    table.play_until("ballot")
    return table, {n: submitted.get(text) for n, text in enumerate(table.board, 1)}


def play_action(table, by, target, **verdicts):
    table.pick(by, kind="action-card")
    table.pick(by, kind="action-now")
    table.pick(by, target, "action-target")
    for juror, verdict in verdicts.items():
        table.pick(juror, verdict, "verdict")


def test_a_hand_is_three_of_each_and_only_its_seat_sees_it():
    table = classic()
    types = Counter(card.type for card in table.view("Ann").hand)
    assert types == dict.fromkeys(["question", "challenge", "action", "trophy"], 3)
    assert not set(table.view("Ann").hand) & set(table.view("Ben").hand)
    assert table.view().hand == ()


def test_each_submits_one_question_and_the_deck_fills_the_board_to_six():
    table, by = at_the_ballot(4)
    assert Counter(by.values()) == {None: 2, **dict.fromkeys(table.names, 1)}
    assert hand(table, "Ann", "question") == []


def test_the_vote_cards_are_three_yes_two_no_and_one_veto_and_three_are_played():
    table, _ = at_the_ballot(4)

    def kinds(name):
        return {choice.id.split(":")[0] for choice in table.ask(name).choices}

    vote(table, Ann="veto:1", Ben="no:2 no:2", Cat="yes:3 yes:3")
    assert [kinds(name) for name in ("Ann", "Ben")] == [{"yes", "no"}, {"yes", "veto"}]
    vote(table, Cat="yes:3")
    assert table.ask("Cat") is None


def test_the_top_three_are_played_highest_first_and_a_veto_beats_any_total():
    table, _ = at_the_ballot(4)
    board = table.board
    vote(table, Ann="yes:1 yes:1 yes:1", Ben="veto:1 yes:5 yes:2", Cat="yes:5 yes:5 no:3")
    vote(table, Dev="yes:2 yes:6 no:4")
    assert questions_played(table) == [board[4], board[1], board[5]]


def test_a_tie_goes_to_more_yes_votes_and_then_to_a_players_question():
    table, by = at_the_ballot(3)
    board = table.board
    deck = [n for n in by if not by[n]]
    own = [n for n in by if by[n]]
    vote(table, Ann=f"yes:{deck[0]} no:{deck[0]} veto:{own[0]}")
    vote(table, Ben=f"no:{own[1]} no:{own[1]} veto:{own[0]}")
    vote(table, Cat=f"no:{own[1]} no:{own[1]} veto:{own[0]}")
    assert questions_played(table) == [board[n - 1] for n in (deck[0], own[2], deck[1])]


def test_when_all_are_vetoed_replacements_are_drawn_and_nobody_is_named():
    table, _ = at_the_ballot(6)
    board, since = table.board, len(table.events)
    vote(table, **{name: f"veto:{n} yes:1 yes:1" for n, name in enumerate(table.names, 1)})
    assert not [name for name in table.names if name in table.said(since)]
    played = questions_played(table)
    assert len(set(played) - set(board)) == 3


def test_whoever_submitted_the_question_opens():
    table, by = at_the_ballot(4)
    cats = next(n for n in by if by[n] == "Cat")
    vote(table, **dict.fromkeys(table.names, f"yes:{cats} " * 3))
    opening = to_the_talk(table).prompt.lines[-2]
    assert (opening.key, opening.words["who"].names) == ("mixed_company.opens", ("Cat",))


def test_challenges_stack_and_each_is_judged_by_everyone_but_its_target():
    table = classic(3).play_until("challenge")
    for by, target in [("Ann", "Ben"), ("Cat", "Ben"), ("Ben", "Ann")]:
        table.pick(by, kind="challenge-card")
        assert by not in [choice.id for choice in table.ask(by).choices]
        table.pick(by, target, "challenge-target")
    table.play_until("jury")
    about = table.ask("Ann").about
    assert (about.type, about.by, about.target, table.ask("Ben")) == (
        "challenge",
        "Ann",
        "Ben",
        None,
    )
    vote(table, Ann="yes", Cat="no")
    assert table.points == [0, 1, 0], "a tie is a success"
    vote(table, Ann="no", Cat="no")
    assert table.points == [0, 1, 1], "the challenger gains, and the target loses nothing"


@pytest.mark.parametrize(
    ("verdicts", "points"), [("yes yes no", [1, 0, 0, 0]), ("yes no no", [0, -1, 0, 0])]
)
def test_an_action_pays_its_player_or_costs_its_target_and_counts_as_played(verdicts, points):
    table = classic().play_until("talk")
    play_action(
        table, "Ann", "Ben", **dict(zip(["Ann", "Cat", "Dev"], verdicts.split(), strict=True))
    )
    assert (table.points, table.view().step) == (points, "talk")
    assert len(hand(table, "Ann", "action")) == 2


def test_actions_wait_in_line_and_stay_secret_until_aimed():
    table = classic().play_until("talk")
    card = hand(table, "Ben", "action")[0]
    table.pick("Ann", kind="action-card")
    table.pick("Ben", kind="action-card")
    assert table.view().waiting_for == ("Ann",)
    table.send(Command("Cat", Control.NEXT))
    while table.view().waiting_for != ("Ben",):
        table.advance()
    assert card not in table.said()
    assert card in table.pick("Ben", "Dev")


def test_unplayed_actions_are_charged_once_after_a_warning():
    table = classic().play_until("talk")
    assert "unplayed at the end costs" in table.wait(90)
    table.play_until()
    rounds = [[score["points"] for score in e["scores"]] for e in table.reported("scores")]
    # Every Challenge is met, and each seat gives its Challenge and Trophy to the first other.
    assert rounds == [[6, 2, 0, 0], [12, 4, 0, 0], [15, 3, -3, -3]]
    assert table.said().count("cost") == 2
    assert table.view().winners == ("Ann",)


def test_the_screens_show_who_is_docked_for_unplayed_actions():
    (told,) = unplayed_charges(classic().play_until("talk").state)
    assert told.reveal == Reveal(("Ann", "Ben", "Cat", "Dev"), "For each Action left unplayed", -1)


def test_a_trophy_is_never_for_oneself():
    table = classic().play_until("trophy")
    table.pick("Ann", kind="trophy-card")
    with pytest.raises(Refused, match="not one of the choices"):
        table.pick("Ann", "Ann")


def test_a_tie_shares_the_win():
    table = by_voice("quick", 3)
    for _ in range(3):
        table.say("hey host, next", "Ben", "Cat", "Ann")
    assert (table.points, table.view().winners) == ([3, 3, 3], ("Ann", "Ben", "Cat"))


@pytest.mark.parametrize("players", range(7, 13))
def test_beyond_six_players_pairs_share_a_seat_and_a_hand(players):
    table = classic(players).play_until("submit")
    seats = [score.who for score in table.view().scores]
    assert (len(seats), sum(seats, ())) == (6, NAMES[:players])
    assert table.view("Ann").hand == table.view("Ben").hand
    table.pick("Ben")
    assert table.ask("Ann") is None


def test_a_late_player_joins_at_the_next_round_with_cards_for_those_that_remain():
    table = classic().play_until("talk").join("Eve")
    assert table.view("Eve").hand == ()
    table.play_until("challenge")
    assert Counter(c.type for c in table.view("Eve").hand) == {
        "challenge": 2,
        "action": 2,
        "trophy": 2,
    }


def test_a_leavers_gifts_stand_and_challenges_on_them_are_void():
    table = classic().play_until("trophy").play_until("talk")
    assert table.points == [6, 2, 0, 0]
    table.send(Command("Ann", Control.LEAVE))
    assert table.points == [2, 0, 0]
    table.play_until("jury")
    assert (table.ask("Cat").about.by, table.ask("Cat").about.target) == ("Ann", "Ben")
    vote(table, Cat="yes", Dev="yes")
    assert (table.view().step, table.points) == ("trophy", [3, 0, 0])


def test_in_classic_a_seat_without_a_phone_is_dealt_its_cards_and_answers_aloud():
    table = by_voice("classic", 3).join("Ann", "Ben")
    secrets = hand(table, "Cat", "question")[1:] + hand(table, "Cat", "action")
    table.play_until()
    asks = [event["ask"] for event in table.reported("listen") if not event["ask"]["optional"]]
    called = {(ask["kind"], ask["who"]) for ask in asks[1:-1]}
    assert asks[0]["kind"] == "deal"
    kinds = ("ballot", "challenge-target", "verdict", "trophy-target")
    assert called == {(kind, ("Cat",)) for kind in kinds}
    assert not [text for text in secrets if text in str(table.events)]
    assert "yes on one" not in [event["phrase"] for event in table.reported("heard")]


def test_by_voice_the_table_picks_one_of_two_questions_or_vetoes_both():
    table = by_voice()
    vetoed = table.board
    table.say("veto")
    second = table.board[1]
    table.say("second")
    assert to_the_talk(table).board[0] == second
    assert second not in vetoed


def test_by_voice_each_has_a_challenge_from_a_challenger_who_rotates():
    table, gains = by_voice(), []
    for _ in range(3):
        table.say("first")
        said = table.say("hey host, challenges")
        assert len(table.board) == 5
        assert all(text in said for text in table.board[1:])
        before = table.points
        table.say("hey host, next", "Ann", "nobody")
        gains.append([now - was for now, was in zip(table.points, before, strict=True)])
        table.say("Ben", "Ann", "Ann", "Ann")
    assert gains == [[0, 2, 1, 1], [0, 1, 2, 1], [0, 1, 1, 2]]


def test_by_voice_each_has_three_actions():
    table = by_voice(players=3)
    table.say("first")
    for _ in range(3):
        table.say("hey host, action", "now", "Tiger", "Ben", "yes")
    table.say("hey host, action", "now")
    assert [choice["label"] for choice in table.listening["choices"]] == [
        "Ben",
        "Cat",
        "Never mind",
    ]
    table.say("Cat on Ann", "no")
    assert table.points == [2, 0, 0]


@pytest.mark.parametrize(
    "replies",
    [("Ann", "Ben"), ("Ann and Ben",), ("yes", "Ben and Tiger"), ("yes", "Ann", "yes", "Ben")],
)
def test_the_table_names_who_failed_as_people_say_it(replies):
    table = by_voice().play_until("jury")
    table.say(*replies, "nobody")
    assert table.points == [0, 1, 2, 1]


def test_the_jury_may_hear_the_challenges_again():
    table = by_voice().play_until("jury")
    said = table.say("hey host, challenges")
    assert [text in said for text in table.board] == [True] * 4
    assert table.listening["kind"] == "failed"


@pytest.mark.parametrize("replies", [("Ben on Cat",), ("Tiger on Cat",), ("Ann and Ben", "Cat")])
def test_a_shared_seat_answers_to_either_name_or_both(replies):
    table = by_voice(players=7)
    table.say("first", "hey host, action", "now", *replies, "yes")
    assert table.points == [1, 0, 0, 0, 0, 0]


def test_a_last_action_may_be_played_when_time_is_up():
    table = by_voice()
    to_the_talk(table).wait(360)
    table.say("hey host, action", "Ann on Ben", "yes")
    assert (table.points, table.listening["kind"]) == ([1, 0, 0, 0], "time-up")


def test_votes_on_a_banned_question_go_back_to_their_seats():
    table = by_voice("classic", 3).join("Ann", "Ben", "Cat").play_until("ballot")
    vote(table, Ann="yes:1 yes:1 yes:2", Ben="yes:2 yes:2 yes:2")
    table.say("never again", "one")
    assert table.view().waiting_for == ("Ann", "Cat")
    assert "2 more" in table.ask("Ann").text


def test_a_banned_question_stays_away_even_from_the_smallest_deck():
    table = by_voice("quick", cards=numbered_cards("question", 3) + numbered_cards("trophy", 12))
    banned = table.board[0]
    table.say("hey host, never again")
    assert banned not in questions_played(table)


def test_a_table_with_no_phones_is_not_told_to_look_at_them():
    assert "your phone" not in by_voice("classic").said()


def test_quick_has_questions_and_trophies_only():
    cards = numbered_cards("question", 3) + numbered_cards("trophy", 12)
    table = by_voice("quick", cards=cards).play_until()
    assert table.points == [9, 3, 0, 0]


def test_a_deck_too_small_for_the_rating_is_refused_with_the_count():
    """Lattyware/massivedecks#104."""
    cards = numbered_cards("question", 20, "pink") + numbered_cards("trophy", 12)
    with pytest.raises(
        UserError, match="needs 3 question cards, and the deck has 0 within the green"
    ):
        by_voice("quick", cards=cards)


@pytest.mark.parametrize("step", ["submit", "ballot", "challenge", "jury", "trophy"])
def test_skip_goes_on_without_people_only_after_they_have_been_named(step):
    table = classic().play_until(step)
    ask = table.ask("Cat")
    assert "Cat" in table.send(Command("Ann", Control.SKIP))
    assert table.ask("Cat") == ask
    table.send(Command("Ann", Control.SKIP))
    assert table.ask("Cat") != ask


def test_skip_this_card_draws_another_trophy_even_after_a_nudge():
    table = by_voice("quick").play_until("trophy")
    asked = table.listening
    table.wait(100)
    table.say("skip this card")
    assert table.listening["who"] == asked["who"]
    assert table.listening["text"] != asked["text"]


def test_a_missing_juror_is_named_before_an_action_is_decided_without_them():
    table = classic().play_until("talk")
    play_action(table, "Ann", "Ben", Ann="yes", Cat="yes")
    assert "Dev" in table.send(Command("Ann", Control.SKIP))
    assert table.points == [0, 0, 0, 0]
    table.send(Command("Ann", Control.SKIP))
    assert table.points == [1, 0, 0, 0]


def test_waiting_arrivals_save_a_game_that_would_have_too_few():
    table = classic(3).play_until("talk").join("Dev", "Eve")
    table.send(Command("Ann", Control.LEAVE))
    table.send(Command("Ben", Control.LEAVE))
    assert [score.who for score in table.view().scores] == [("Cat",), ("Dev",), ("Eve",)]
    assert table.play_until().view().round == 3


def test_every_card_that_is_read_out_or_on_the_ballot_is_remembered():
    table = classic().play_until("ballot")
    shown = " ".join((*table.board, table.play_until().said()))
    read = {card.id for card in all_cards() if card.text in shown}
    assert read == set(table.memory.heard)


class TestTheConversation:
    def talking(self, *settings, way="quick", **options):
        """A quick game has no Actions, so the host has nothing to offer."""
        return to_the_talk(by_voice(way, microphone=True, settings=settings, **options))

    def test_the_timer_starts_when_the_reading_ends(self):
        table = by_voice(microphone=True)
        table.say("first", "Ben", "Cat", "Dev")
        table.speaker.hold = True
        table.say("Ann")
        table.wait(30)
        assert (table.view().seconds_left, table.view().clock_running) == (360, False)
        table.speaker.hold = False
        table.finish_speaking()
        table.wait(30)
        assert table.view().seconds_left == 330

    def test_it_stops_while_paused_and_chimes_at_the_last_minute(self):
        table = self.talking()
        table.wait(100)
        table.say("hey host, pause")
        table.wait(1000)
        table.say("resume")
        assert "4 minutes 20 seconds" in table.say("hey host, how long is left")
        table.wait(199)
        assert table.speaker.played[-1].chime != "last-minute"
        assert table.wait(2) == ""
        assert table.speaker.played[-1].chime == "last-minute"

    def test_only_the_wake_phrase_counts(self):
        table = self.talking()
        assert table.speaker.expecting.bare == {}
        assert table.say("pause", "next", "action").strip() == ""
        assert table.board[0] in table.say("hey host, what's the question")

    def test_a_wake_phrase_alone_gets_a_chime_and_a_few_seconds(self):
        table = self.talking()
        table.say("excuse me, host")
        assert table.speaker.played[-1].chime == "listen"
        table.wait(6)
        table.say("pause")
        assert not table.view().paused
        table.say("hey host", "pause")
        assert table.view().paused

    @pytest.mark.parametrize(("talk_goes_on", "wait"), [(5, 5), (100, 20)])
    def test_the_end_of_time_waits_for_a_lull_for_twenty_seconds_at_most(self, talk_goes_on, wait):
        table = self.talking()
        table.send(Room(talking=True))
        assert table.wait(360 + wait - 0.1) == ""
        said = table.send(Room(talking=False)) if talk_goes_on == wait else table.wait(0.2)
        assert "More time, or move on?" in said
        table.say("more time")
        assert (table.view().step, table.view().seconds_left) == ("talk", 120)

    def test_an_action_waits_for_a_lull_and_stops_the_clock(self):
        table = self.talking(way="voice")
        table.send(Room(talking=True))
        table.say("hey host, action")
        assert table.wait(29.5) == "" and table.speaker.played[-1].chime == "waiting"
        table.send(Room(talking=False))
        table.wait(0.5)
        table.send(Room(talking=True))
        table.say("Ann on Ben")
        assert table.speaker.expecting.bare == {}, "a yes in the performance is no verdict"
        table.send(Room(talking=False))
        assert "Ben" in table.wait(10)
        table.say("yes")
        assert (table.points, table.view().seconds_left) == ([1, 0, 0, 0], 330)

    def test_an_action_does_not_wait_for_ever_on_a_television(self):
        table = self.talking(way="voice")
        table.send(Room(talking=True))
        table.say("hey host, Ann plays an action on Ben")
        assert table.wait(119) == "" and "Ben" in table.wait(2)

    def test_zero_seconds_is_no_limit(self):
        """Lattyware/massivedecks#567."""
        table = self.talking("mixed_company.round_seconds=0")
        assert table.state.phase.question.follow_up in table.wait(1000)
        assert table.wait(100_000) == ""
        assert (table.view().step, table.view().seconds_left) == ("talk", None)

    def test_turns_have_a_limit_for_each_speaker(self):
        table = self.talking("mixed_company.turn_seconds=30")
        assert table.wait(29) == ""
        assert "Ben" in table.wait(1)
        assert "Cat" in table.say("hey host, next speaker")
        assert "Dev" in table.say("hey host, next")
        assert table.wait(30)
        assert "turn" not in [timer.name for timer in table.prompt.timers]
        assert table.view().step == "talk"


@settings(max_examples=6, derandomize=True, deadline=None, database=None)
@given(
    players=st.integers(3, 12),
    way=st.sampled_from(["classic", "voice", "quick"]),
    rating=st.sampled_from(RATINGS),
    leaves_at=st.integers(0, 80),
    seed=st.integers(0, 10**6),
)
def test_totals_ratings_vetoes_and_leaving(players, way, rating, leaves_at, seed):
    rng = Random(seed)
    table = by_voice(way, players, rating=rating, seed=seed)
    table.join(*rng.sample(table.names, rng.randint(0, players)))
    too_bold = {card.text for card in all_cards() if not within(card.rating, rating)}
    worth = {"met": 1, "stumped": 1, "action": 1, "trophy": 1, "fumbled": -1, "unplayed": -1}
    vetoed = set()
    for step in range(600):
        view, state = table.view(), table.state
        if view.winners:
            break
        hands = [card.text for name in state.names for card in table.view(name).hand]
        assert not too_bold & {*table.board, *hands}
        assert view.step != "talk" or table.board[0] not in vetoed
        if step == leaves_at:
            table.send(Command(rng.choice(view.waiting_for or table.names), Control.LEAVE))
        elif view.step == "talk" and not view.waiting_for and rng.random() < 0.5:
            table.say("hey host, action")
        elif table.state.breaths:
            table.wait(2)
        elif view.step == "ballot" and way == "classic" and view.waiting_for[0] in table.phones:
            choice = rng.choice(table.ask(view.waiting_for[0]).choices).id
            vetoed |= {table.board[int(choice[-1]) - 1]} if "veto" in choice else set()
            table.pick(view.waiting_for[0], choice)
        else:
            board, since = table.board, len(table.events)
            table.advance(rng)
            if {"event": "heard", "phrase": "veto"} in table.events[since:]:
                vetoed |= set(board)
        ledger = table.state.ledger
        totals = [sum(worth[e.reason] for e in ledger if e.seat == s.id) for s in table.state.seats]
        assert table.points == totals
    assert table.view().winners


def test_what_the_host_says_of_the_scores_is_in_the_ledger():
    claimed = set()
    for seed in range(12):
        rng, table = Random(seed), by_voice(seed=seed)
        history = [dict.fromkeys(table.names, 0)]
        while not table.view().winners:
            acts = table.view().step == "talk" and not table.view().waiting_for
            table.say("hey host, action") if acts and rng.random() < 0.6 else table.advance(rng)
            if len(table.reported("scores")) == len(history):
                history.append(dict(zip(table.names, table.points, strict=True)))
                for line in sum(table.state.breaths, table.state.news + table.prompt.lines):
                    claimed.add(check_claim(line, history, table.state))
    assert claimed >= {
        *("best_round", "leads", "takes_lead", "share_lead", "the_rest", "unplayed"),
        *("from_the_bottom", "winner", "recap_comeback", "recap_led", "recap_trophies"),
    }


def check_claim(line, history, state):
    key, words, now = line.key.split(".")[1], line.words, history[-1]
    names = words["who"].names if "who" in words else (max(now, key=now.get),)
    gains = {name: now[name] - history[-2][name] for name in now}

    def entries(name):
        return [entry for entry in state.ledger if entry.seat == state.seat_of(name).id]

    def best(scores):
        return tuple(name for name in scores if scores[name] == max(scores.values()))

    def listed(items, word):
        return {name: item.words[word] for item in items for name in item.words["who"].names}

    if key.startswith("best_round"):
        assert (names, words["gain"]) == (best(gains), max(gains.values()))
    if key == "best_round":
        reasons = {why.key.split("for_")[1]: why.words["count"] for why in words["reasons"]}
        assert reasons == Counter(e.reason for e in entries(*names) if e.round == len(history) - 1)
    if key in ("leads", "takes_lead", "share_lead", "winner", "shared_win"):
        assert (names, words.get("total", words.get("points"))) == (best(now), max(now.values()))
    if key in ("the_rest", "from_the_bottom"):
        assert listed(words["places"], "total") == {n: now[n] for n in now if n not in best(now)}
    if key == "unplayed":
        charged = Counter(n for n in now for e in entries(n) if e.reason == "unplayed")
        assert set(line.reveal.who) == set(charged)
    if key == "takes_lead":
        assert names[0] not in best(history[-2])
    if key == "recap_led":
        assert {best(scores) for scores in history[1:]} == {names}
    if key == "recap_comeback":
        then = history[words["number"]]
        assert max(then.values()) - then[names[0]] == words["behind"]
    if key.startswith("recap_troph"):
        for name, title in listed(words["trophies"], "title").items():
            assert any(
                e.reason == "trophy" and e.card.text.startswith(title) for e in entries(name)
            )
    return key
