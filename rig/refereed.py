"""Seeded random play through the real session, with a plain referee keeping its own score.

Guests answer, change their votes, undo, correct and rename. Here is kept only the list of choices
that should still stand, and after every move the host is held to it.
"""

import re
from dataclasses import dataclass
from itertools import count, product
from random import Random

import msgspec

from host.core.controls import Control
from host.core.errors import Refused
from host.core.requests import Command, Pick, Presence, Rename
from host.core.sound import Heard
from host.testing import NAMES, Driver, numbered_cards
from rig import referees
from rig.overhearing import mentions, score_in

SETUPS = (("two-some", None), *(("mixed-company", way) for way in ("classic", "voice", "quick")))
CARDS = tuple(
    card
    for kind in ("quirk", "question", "challenge", "action", "trophy")
    for card in numbered_cards(kind, 40)
)
SPARE_NAMES = ("Zed", "Wilma", "Quentin", "Yasmin")
MOST_MOVES = 3000
GIFTS = ("challenge-target", "trophy-target")
CORRECTABLE = ("reveal", "colour", "verdict", "failed", "trophy-target")
# These are new at every change, or are what the host has just said or heard.
PASSING = {"captions": (), "heard": "", "moment": "", "telling": None}


@dataclass
class Standing:
    """A choice that has been made, and not changed or taken back."""

    slot: tuple  # What it answers. A later choice for the same slot replaces it.
    ask: object
    choice: str
    owners: set  # By their places at the table.
    tapped: bool
    round: int
    scene: tuple
    worth: object = None  # What the referee is told.
    names: tuple = ()  # As they were then.
    # The table went back past it, so the host may keep it or ask for it again.
    in_doubt: bool = False


def play_refereed(game, way, seed):
    """Raises if the host and the referee ever differ. Returns how often each thing was done."""
    evening = Evening(game, way, seed)
    try:
        return evening.play()
    except AssertionError as error:
        error.add_note("\n".join(evening.story[-25:]))
        raise
    finally:
        evening.table.close()


class Evening:
    def __init__(self, game, way, seed):
        self.rng = rng = Random(f"{game}:{way}:{seed}")
        fewest = 2 if game == "two-some" else 3
        size = rng.choice([4, 4, rng.randint(fewest, 6), rng.randint(fewest, len(NAMES))])
        self.goal, self.way = rng.randint(3, 5), way
        settings = [
            f"two_some.points_to_win={self.goal}",
            f"two_some.think_seconds={rng.choice([0, 6])}",
        ]
        options = {"cards": CARDS, "settings": settings, "microphone": rng.random() < 0.3}
        self.table = Driver(game, size, way=way, seed=seed, **options)
        self.names, self.spare = list(NAMES[:size]), list(SPARE_NAMES)
        self.table.join(*rng.sample(self.names, rng.choice([size, size, 0, rng.randrange(size)])))
        self.standing, self.story, self.serials = [], [], count()
        self.done = dict.fromkeys(
            ("answer", "change", "undo", "reopen", "refusal", "aloud", "correction", "rename"), 0
        )

    def play(self):
        rng = self.rng
        deeds = {
            self.answer: 36,
            self.undo_by_phone: 4,
            self.undo_aloud: 2,
            self.correct: 5,
            self.rename: 1,
            self.wait: 2,
            self.restart: 0.3,
        }
        for _ in range(MOST_MOVES):
            if self.table.prompt.winners is not None and rng.random() < 0.15:
                assert self.referee()[0] == self.table.points, "the final score is wrong"
                return self.done
            before, since = self.table.points, len(self.table.events)
            (deed,) = rng.choices(list(deeds), list(deeds.values()))
            goes_back = deed()
            self.check_the_score(before, self.captions(since), must_be_said=goes_back)
            self.check_the_votes()
        raise AssertionError(f"The game never ended. {self.table.situation}")

    # What guests do.

    def answer(self):
        table, rng, prompt = self.table, self.rng, self.table.prompt
        asks = [a for a in prompt.asks if a is prompt.spoken or table.phones.intersection(a.who)]
        if not asks:
            return self.wait()
        ask = rng.choices(asks, [1 if ask.optional and not ask.chosen else 2 for ask in asks])[0]
        phones = sorted(table.phones.intersection(ask.who))
        by = rng.choice(phones + [None] * (ask is prompt.spoken))
        choice = rng.choice([c for c in self.choices(ask) if c.label or not by]).id
        made, state, since = self.note(ask, choice, by), table.state, len(table.events)
        if by:
            self.send(Pick(by, table.ask(by, ask.kind).id, choice))
        else:
            self.hear(f"choice:{choice}")
        if table.state.but(news=()) == state.but(news=()):
            return None  # Such as an Action asked for by a seat that has none left.
        replaced = [each for each in self.standing if each.slot == made.slot]
        assert ask.chosen or all(each.in_doubt for each in replaced), f"{made.slot} was lost"
        self.standing = [each for each in self.standing if each not in replaced] + [made]
        self.done["change" if ask.chosen else "answer"] += 1
        if made.scene == self.scene:
            hidden = [each for each in self.standing if each.scene == self.scene]
            self.check_secrets(self.captions(since), hidden if made.ask.secret else [])
        return None

    def undo_by_phone(self):
        table, latest = (
            self.table,
            [at for each in self.standing[-4:] for at in sorted(each.owners)],
        )
        place = self.rng.choice([*latest, self.rng.randrange(len(self.names))])
        name = self.names[place]
        offer = table.view(name).undo
        own = next((each for each in reversed(self.standing) if place in each.owners), None)
        if own and own.in_doubt:
            return False
        state, since, was = table.state, len(table.events), (table.prompt.round, table.points)
        try:
            said = self.send(Command(name, Control.UNDO, undo=offer.id))
        except Refused as refusal:
            said = str(refusal)
        if table.state.but(news=(), nudged=False) == state.but(news=(), nudged=False):
            assert re.search("nothing of yours|moved on", said), "a refusal went unexplained"
            assert not (own and self.is_surely_open(own)), f"{name} was refused their own choice"
            self.done["refusal"] += 1
            return False
        assert own, f"{name} had nothing to undo, and the game changed"
        assert offer.confirm or was == (table.prompt.round, table.points), "it didn't ask first"
        later = self.take_back(own, self.captions(since))
        for each in later if offer.confirm else ():
            each.in_doubt |= not each.ask.secret
        if offer.confirm:
            self.show_again(own)
        self.done["reopen" if offer.confirm else "undo"] += 1
        return True

    def undo_aloud(self):
        if not self.standing or self.standing[-1].in_doubt:
            return False
        last, since = self.standing[-1], len(self.table.events)
        if "othing to" not in self.hear("undo"):
            self.take_back(last, self.captions(since))
            self.show_again(last)
            self.done["aloud"] += 1
        return True

    def show_again(self, undone):
        """Those who showed their fingers after a vote that was changed later must show again."""
        for each in self.standing if undone.ask.chosen else ():
            each.in_doubt |= each.round == undone.round and not each.ask.secret

    def correct(self):
        """The answer is named by how many have been spoken since, as the listener names it."""
        spoken = [
            each
            for each in reversed(self.standing)
            if not (each.tapped or each.ask.secret or each.ask.optional)
        ]
        reach = len(self.table.parts.vocabulary.moment.earlier)
        if not (spoken and reach):
            return False
        age = self.rng.randrange(min(reach, len(spoken)))
        old = spoken[age]
        later = self.standing[self.standing.index(old) + 1 :]
        if old.ask.kind not in CORRECTABLE or any(each.in_doubt for each in (old, *later)):
            return False
        new = self.rng.choice(self.choices(old.ask)).id
        reshapes = old.ask.kind == "failed" and new != old.choice  # It may ask "anyone else?".
        if reshapes and any(each.slot[0] == "failed" or each.round > old.round for each in later):
            return False
        was_decided = max(self.table.points) >= self.goal
        self.hear(f"earlier:{age}:{self.renamed(new, old.names)}")
        old.choice, old.worth = new, self.reworth(old, new)
        decided = not self.way and (was_decided or max(self.referee()[0]) >= self.goal)
        for each in later:
            each.in_doubt |= reshapes or (decided and each.round > old.round)
        self.done["correction"] += 1
        return True

    def rename(self):
        table, place = self.table, self.rng.randrange(len(self.names))
        old, new = self.names[place], self.spare.pop(0)
        before = re.sub(rf"\b{old}\b", new, self.screens())
        self.names[place] = new
        self.spare.append(old)
        table.phones = {new if name == old else name for name in table.phones}
        self.send(Rename(old, old, new))
        after = self.screens()
        assert after == before, f"a rename changed more than the name: {_difference(before, after)}"
        self.done["rename"] += 1

    def wait(self):
        self.story.append(f"Time passes. {self.table.wait(self.rng.choice([3, 7, 40]))}")

    def restart(self):
        phones = self.table.phones
        self.story.append(f"A power cut. {self.table.restart()}")
        self.table.phones = phones
        self.send(Presence(frozenset(phones)))

    # What is checked.

    def referee(self):
        sides, worths = len(self.sides), [each.worth for each in self.standing if each.worth]
        if self.way:
            return referees.mixed_company(worths, sides, has_actions=self.way != "quick")
        return referees.two_some(worths, sides, self.goal)

    def check_the_score(self, before, captions, must_be_said):
        points, scored = self.table.points, self.table.prompt.rounds_scored
        if not any(each.in_doubt and each.worth and each.round > scored for each in self.standing):
            assert (points, scored) == self.referee(), f"the referee has {self.referee()}"
        said = next(filter(None, map(score_in, reversed(captions))), None)
        ranked = [*sorted(points, reverse=True), None]
        truth = {
            "top": ranked[0],
            "second": ranked[1],
            **dict(zip(self.sides, points, strict=True)),
        }
        assert not said or said.items() <= truth.items(), f"the host said {said}, at {points}"
        # Mixed Company tells each point as it comes, and one team alone ends on a verdict.
        has_verdict = len(points) == 1 and self.table.prompt.winners is not None
        if points != before and (must_be_said or not self.way) and not has_verdict:
            assert said, f"the score went from {before} to {points} unannounced"

    def check_the_votes(self):
        """A vote that a phone shows as cast is the one that stands."""
        prompt, standing = self.table.prompt, {each.slot: each.choice for each in self.standing}
        for ask in (ask for ask in prompt.asks if ask.chosen):
            slot = ask.kind, prompt.round, tuple(map(self.names.index, ask.who))
            assert standing.get(slot) == ask.chosen, f"{ask.who} have a vote that was discarded"

    def check_secrets(self, captions, choices):
        """No caption puts a guest's name together with what they chose in secret."""
        for each in choices:
            if not (each.ask.secret or (each.ask.kind in GIFTS and each.ask.call is None)):
                continue
            label = next(c.label for c in each.ask.choices if c.id == each.choice)
            telltales = {
                "colour": [each.choice],
                "verdict": ["managed it", "didn't manage it", label],
            }
            words = telltales.get(each.ask.kind, [self.renamed(label, each.names)])
            owners = [self.names[place] for place in each.owners]
            for caption, owner, word in product(captions, owners, words):
                assert not mentions(caption, owner, word), f"a secret was said: {caption}"

    def is_surely_open(self, own):
        """A secret tap at a seat of one's own, of which nothing has come."""
        alone = len(own.ask.who) == 1 and own.tapped and own.ask.secret
        recent = len(self.standing) - self.standing.index(own) < 15
        return alone and recent and own.scene == self.scene and not own.ask.kind.endswith("-card")

    def screens(self):
        views = (self.table.view(name) for name in (None, *self.names))
        shown = msgspec.json.encode([msgspec.structs.replace(view, **PASSING) for view in views])
        return re.sub(r'"id":"(a\d+|u[0-9a-f]+)"', "", shown.decode())

    # Keeping the list.

    def choices(self, ask):
        """Those that the referee can follow without knowing how the host asks."""
        moves = [c for c in ask.choices if not c.reply]
        match ask.kind:
            case "reveal":
                return moves[:6]  # Both partners' colours, or what they amount to.
            case "colour":
                return moves[:2]
            case "ballot":
                return [c for c in moves if ask.call is None or not c.id.startswith("no")]
        return [c for c in moves if c.label]

    def note(self, ask, choice, by):
        prompt, everyone = self.table.prompt, ask.who == tuple(self.names)
        owners = {self.names.index(name) for name in ([by] if by else () if everyone else ask.who)}
        who = tuple(map(self.names.index, ask.who))
        match ask.kind:
            case "colour" | "reveal" | "challenge-target" | "trophy-target":
                slot = ask.kind, prompt.round, who
            case "verdict":
                slot = ask.kind, prompt.round, prompt.board[0].id, who
            case _:
                slot = ask.kind, next(self.serials)
        made = Standing(slot, ask, choice, owners, bool(by), prompt.round, self.scene)
        made.names, made.worth = tuple(self.names), self.worth(ask, choice)
        return made

    def worth(self, ask, choice):
        prompt, side = self.table.prompt, self.side_of
        match ask.kind:
            case "colour" | "reveal":
                return referees.Vote(prompt.round, side(ask.who[0]), choice)
            case "trophy-target":
                return referees.Trophy(prompt.round, side(choice), aloud=ask.call is not None)
            case "verdict":
                about, jurors = ask.about, len(set(map(side, ask.who)))
                card = about.type, prompt.board[0].id, side(about.by), side(about.target)
                if about.type == "challenge" and self.way == "classic":
                    self.check_the_challenge(about)
                return referees.Verdict(card, jurors, choice == "yes")
            case "failed":
                earlier = [each.worth for each in self.standing if each.slot[0] == "failed"]
                dealt = [each.challenges for each in earlier if each.round == prompt.round]
                shown = [
                    (side(i.label.split()[-1]), side(i.note.split()[-1])) for i in prompt.board
                ]
                return referees.Failure(prompt.round, self.failed(choice), [*dealt, shown][0])
        return None

    def check_the_challenge(self, about):
        giver = tuple(map(self.names.index, self.sides[self.side_of(about.by)]))
        slot = "challenge-target", self.table.prompt.round, giver
        (given,) = (each for each in self.standing if each.slot == slot)
        assert about.target == self.renamed(given.choice, given.names), "a Challenge went astray"

    def reworth(self, old, choice):
        now = self.renamed(choice, old.names)
        match old.worth:
            case referees.Vote():
                return old.worth._replace(said=choice)
            case referees.Verdict():
                return old.worth._replace(managed=choice == "yes")
            case referees.Trophy():
                return old.worth._replace(to=self.side_of(now))
        return old.worth._replace(side=self.failed(now))

    def take_back(self, undone, captions):
        """Returns the choices that came after it."""
        at = self.standing.index(undone)
        del self.standing[at]
        # The first says what went. Whatever has been reopened is then read again, as it was before.
        self.check_secrets(captions[:1], [undone])
        return self.standing[at:]

    def failed(self, choice):
        return None if choice == "nobody" else self.side_of(choice.partition(":")[2])

    def renamed(self, text, names_then):
        now = dict(zip(names_then, self.names, strict=True))
        return re.sub(r"\w+", lambda word: now.get(word[0], word[0]), text)

    # The table.

    @property
    def sides(self):
        return [score.who for score in self.table.prompt.scores]

    def side_of(self, name):
        return next(at for at, names in enumerate(self.sides) if name in names)

    @property
    def scene(self):
        prompt = self.table.prompt
        return prompt.step, prompt.round, [item.id for item in prompt.board], self.table.points

    def captions(self, since):
        return [event["text"] for event in self.table.events[since:] if event["event"] == "say"]

    def hear(self, meaning):
        return self.send(Heard(self.table.parts.modes.token, meaning, "words"))

    def send(self, event):
        said = self.table.send(event)
        self.story.append(f"{event} -> {said} {self.table.points}")
        return said


def _difference(before, after):
    at = next((n for n, pair in enumerate(zip(before, after, strict=False)) if len({*pair}) > 1), 0)
    return [text[max(0, at - 80) : at + 80] for text in (before, after)]
