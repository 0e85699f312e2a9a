"""What the host makes of a game of Two Some: it joins in, and never claims what didn't happen."""

from random import Random

import pytest
from msgspec.structs import replace

from host.core.game import Setup
from host.core.lines import Who
from host.core.moves import Answer, TimeUp, Withdrawn
from host.core.prompts import Plan
from host.core.table import Reach, Table
from host.core.wording import read_lines
from host.games.two_some.game import TwoSome
from tests.table import NAMES, numbered_cards

GAME = TwoSome()
WORDINGS = read_lines(GAME.folder / "lines.toml")
PAIRS = (("Ann", "Ben"), ("Cat", "Dev"))
SCORING, MISSING = (
    ("different", "blue-yellow", "yellow-blue"),
    ("same", "blue-blue", "yellow-yellow"),
)


def start(players=4, holders=(), **reach):
    table = replace(Table.of(NAMES[:players]), reach=Reach(**reach))
    return GAME.start(Setup(Plan(table, holders=holders), numbered_cards("quirk", 100)), "seed")


def play(state, *reports):
    """One round, from wherever the last one stopped."""
    while timers := GAME.prompt(state).timers:
        state = GAME.apply(state, TimeUp(timers[0].name))
    for report in reports:
        state = GAME.apply(state, Answer(GAME.prompt(state).spoken, report))
    return state


def told(state):
    prompt = GAME.prompt(state)
    return {line.key.removeprefix("two_some."): line.words for line in prompt.news + prompt.lines}


class Count:
    """The game's history, kept here from the answers alone."""

    def __init__(self):
        self.totals, self.runs, self.best, self.behind = [0, 0], [0, 0], [0, 0], [[], []]
        self.dry, self.disputes, self.rounds = [0, 0], [[], []], 0

    def add(self, reports, quirks):
        self.before, self.was_dry, self.rounds = [*self.totals], [*self.dry], self.rounds + 1
        self.reports, self.quirks = reports, quirks
        self.scored = scored = [report in SCORING for report in reports]
        for at in (0, 1):
            self.totals[at] += scored[at] * (1 + (sum(scored) == 1))
            self.runs[at] = self.runs[at] + 1 if scored[at] else 0
            self.dry[at] = 0 if scored[at] else self.dry[at] + 1
            self.best[at] = max(self.best[at], self.runs[at])
            if reports[at] in MISSING[1:]:
                self.disputes[at].append(quirks[reports[at].split("-")[0]])
        for at in (0, 1):
            self.behind[at].append(self.totals[1 - at] - self.totals[at])

    def bears_out(self, key, who=None, teams=(), **words):
        totals, leader = self.totals, self.totals.index(max(self.totals))
        named = [each.names[0] for each in [who] * bool(who) + [t.words["who"] for t in teams]]
        at = int(named[0] in PAIRS[1]) if named else leader
        match key:
            case "bonus":
                return self.scored[at] and not self.scored[1 - at]
            case "nobody":
                return not any(self.scored)
            case "lead" | "takes_lead":
                led = self.before[at] > self.before[1 - at]
                true = totals[at] == words["points"] > words["others"] == totals[1 - at]
                return true and led == (key == "lead")
            case "level":
                return totals == [words["points"]] * 2
            case "match_point":
                return totals[at] == 9
            case "could_end":
                return max(totals) == 8
            case "streak":
                return words["rounds"] == self.runs[at]
            case "comeback" | "recap_comeback":
                return words["behind"] in self.behind[at] and totals[at] >= totals[1 - at]
            case "drought_over":
                return self.scored[at] and words["rounds"] == self.was_dry[at]
            case "made_up":
                return self.scored[at] and words["quirk"] == self.disputes[at][-1]
            case "holders_behind":
                return words["behind"] == totals[1] - totals[0]
            case "clash" | "clash_again":
                earlier = words.get("earlier") in [None, *self.disputes[at][:-1]]
                return earlier and not self.scored[at] and words["quirk"] == self.disputes[at][-1]
            case "clash_unknown":
                return self.reports[at] == "same" and words == self.quirks
            case "agreed":
                colour = self.reports[at].split("-")[PAIRS[at].index(named[0])]
                return self.scored[at] and words["quirk"] == self.quirks[colour]
            case "agreed_unknown":
                return self.scored[at] and words["quirk"] in self.quirks.values()
            case "recap_streak":
                return words["rounds"] == self.best[at] > self.best[1 - at]
            case "recap_streaks":
                return self.best == [words["rounds"]] * 2 and named == ["Ann", "Cat"]
            case "recap_dispute":
                return words["quirk"] in self.disputes[at]
            case "title_kept" | "title_taken":
                return (leader == 0) == (key == "title_kept")
            case "winner_coming":
                return words["rounds"] == self.rounds
            case "winner":
                return totals[1 - at] < totals[at] == words["points"] >= 10
        return None


def test_every_remark_and_recap_is_true():
    claimed = set()
    for seed in range(60):
        rng, count, state = Random(seed), Count(), start(holders=PAIRS[0])
        while state.phase != "over":
            # One team starts well and the other ends well, to bring on comebacks.
            form = (0.7, 0.4) if state.round < 5 else (0.4, 0.7)
            reports = [rng.choice(SCORING if rng.random() < chance else MISSING) for chance in form]
            count.add(reports, {item.id: item.text for item in GAME.prompt(state).board})
            state = play(state, *reports)
            assert [score.points for score in GAME.prompt(state).scores] == count.totals
            for key, words in told(state).items():
                if (true := count.bears_out(key.removesuffix("_they"), **words)) is not None:
                    assert true, (key, words)
                    claimed.add(key.removesuffix("_they"))
    assert len(claimed) == 25


def test_every_few_rounds_it_names_the_quirk_and_gives_each_guest_the_floor_in_turn():
    state, turns = start(microphone=True), []
    for number in range(1, 13):
        state = play(state, "blue-blue", "yellow-yellow")
        if state.phase == "floor":
            said = told(state)
            remark = said.get("clash") or said["clash_again"]
            assert remark["quirk"] == state.quirks[PAIRS.index(remark["who"].names)].text
            turns.append((number, *said["floor_case"]["who"].names))
    assert turns == [(2, "Ben"), (5, "Dev"), (8, "Ann"), (11, "Cat")]


def test_the_next_quirks_wait_for_a_lull_after_the_floor():
    state = play(play(start(microphone=True), "same", "same"), "same", "different")
    prompt = GAME.prompt(state)
    (timer,) = prompt.timers
    assert (prompt.step, prompt.lines, prompt.waiting_for) == ("floor", (), ())
    assert 0 < timer.lull_for < timer.lull_after < timer.seconds
    assert "quirks" in told(GAME.apply(state, TimeUp(timer.name)))


def test_with_no_microphone_it_remarks_and_goes_straight_on():
    state = play(play(start(), "same", "same"), "blue-blue", "different")
    assert {"clash", "quirks"} <= told(state).keys()
    assert "floor_case" not in told(state)


def test_a_brief_table_gets_no_banter():
    state = start(microphone=True, brief=True)
    for _ in range(6):
        state = play(state, "blue-blue", "same")
    assert (state.spotlights, state.round) == ((), 7)


def test_a_banned_quirk_is_never_brought_up_again():
    state = play(play(start(), "same", "same"), "blue-blue")
    banned = state.quirks[0]
    state = play(GAME.apply(state, Withdrawn(banned)), "same")
    while state.phase != "over":
        assert f"'{banned.text}'" not in repr(told(state))
        state = play(state, "different", "same")
    assert "recap_dispute" not in told(state)


def test_the_holders_are_introduced_whichever_way_round_they_sit():
    assert told(start(holders=("Dev", "Cat")))["holders"] == {"who": Who(PAIRS[1])}
    assert "holders" not in told(start(holders=("Ann", "Cat")))


@pytest.mark.parametrize("players", [2, 4, 5, 8])
def test_a_line_that_is_heard_in_most_rounds_has_six_variants(players):
    rng, state, heard = Random(1), start(players), []
    while state.phase != "over":
        state = play(state)
        while state.phase == "reveal":
            ask = GAME.prompt(state).spoken
            state = GAME.apply(state, Answer(ask, rng.choice(SCORING + MISSING)))
            heard += [line.key for line in ask.call + state.news]
        heard += [line.key for line in GAME.prompt(state).lines]
    common = {key for key in heard if heard.count(key) >= len(state.past) / 2}
    assert len(common) >= 5
    for key in common:
        wording = WORDINGS[key.removeprefix("two_some.")]
        pool = wording.say if wording.brief is None else wording.brief
        assert not 0 < len(pool) < 6, key


def test_no_colour_is_read_as_if_it_were_a_name_and_a_beat_parts_the_two_quirks():
    for template in WORDINGS["quirks"].say:
        assert " is {" not in template
        assert template.index("{blue}") < template.index("{beat}") < template.index("{yellow}")
