"""What must hold at every moment of every game."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import msgspec

from host.core.base_game import BaseGame
from host.core.cards import within
from host.core.moves import Answer
from host.core.prompts import Ask, Prompt
from host.session.moves.saving import decode
from host.session.session import Input
from host.testing.driver import Driver


def check_it_began(table: Driver) -> None:
    assert not table.parts.history.over, "the game was over before anyone had made a move"


def check_asks(table: Driver) -> None:
    prompt, reach = table.prompt, table.state.table.reach
    for ask in table.parts.modes.asks:
        assert ask.optional or any(c.label for c in ask.choices), f"{ask.kind} has no choice"
        assert len({c.id for c in ask.choices}) == len(ask.choices), f"{ask.kind} repeats an id"
    assert prompt.asks or prompt.timers or prompt.winners is not None, "nothing moves the game on"
    required = [ask for ask in prompt.asks if not ask.optional]
    if required and reach.voice and not prompt.timers and not table.parts.modes.holds_the_game:
        on_devices = any(reach.has_device(name) for ask in required for name in ask.who)
        assert prompt.spoken or on_devices, "the game waits for seats that nobody will call"


def check_rating(table: Driver) -> None:
    prompt, rating = table.prompt, table.parts.history.rating
    cards = (*prompt.cards, *(card for hand in prompt.hands.values() for card in hand))
    assert all(within(card.rating, rating) for card in cards), f"a card is above {rating}"


def check_saves(table: Driver) -> None:
    script = table.parts.script
    saved = table.journal.load(lambda party, rows: decode(table.games, party, rows, script.check))
    assert saved and not saved.went_back, "the save can't be played"
    assert list(saved.steps.values()) == list(table.parts.history.steps.values()), "unsaved moves"
    assert saved.party.seats == table.parts.seats.tokens, "unsaved seats"


def check_hands_are_private(table: Driver) -> None:
    names = table.state.table.names
    read_out = {card.id for card in table.prompt.cards} | table.memory.heard.keys()
    read_out |= table.parts.library.guest_cards.keys()  # Their authors know them.
    for owner in names:
        mates = next((score.who for score in table.view().scores if owner in score.who), (owner,))
        secrets = [card.text for card in table.view(owner).hand if card.id not in read_out]
        others = [None, *(name for name in names if name not in mates)] if secrets else []
        shown = msgspec.json.encode([[table.view(name) for name in others], table.events[-30:]])
        leaked = [text for text in secrets if msgspec.json.encode(text) in shown]
        assert not leaked, f"{owner}'s hand shows elsewhere: {leaked}"


def check_secret_choices_look_alike(table: Driver) -> int:
    """No other seat can tell one secret choice from another. Returns how many it compared."""
    game, before, compared = table.parts.history.game, table.prompt, 0
    for ask in (ask for ask in before.asks if ask.secret):
        moves = [choice for choice in ask.choices if not choice.reply]
        if len(moves) < 2:
            continue
        choices = (moves[0], moves[-1])
        afters = [game.prompt(game.apply(table.state, Answer(ask, each.id))) for each in choices]
        told = [after.key != before.key or bool(after.news) for after in afters]
        assert told[0] == told[1], f"the host speaks after one secret {ask.kind}, but not another"
        if not told[0]:
            outsides = [_seen_from_outside(after, ask) for after in afters]
            assert outsides[0] == outsides[1], f"a secret {ask.kind} shows to others"
            compared += 1
    return compared


class CardAudit:
    """No card is lost or doubled: each is in one pile or one hand, until it is retired."""

    def __init__(self) -> None:
        self._dealt: dict[str, set[str]] = {}  # The ids of each game's cards, by its seed.

    def check(self, table: Driver) -> None:
        game, state = table.parts.history.game, table.state
        if not isinstance(game, BaseGame):
            return
        piled = [card for pile in state.piles.values() for card in (*pile.stock, *pile.discards)]
        counts = Counter(card.id for card in (*piled, *game.held(state)))
        assert max(counts.values(), default=1) == 1, "a card is in two places"
        assert not state.retired & {card.id for card in piled}, "a retired card is back in a pile"
        dealt = self._dealt.setdefault(state.seed, set(counts))
        lost = dealt - counts.keys() - state.retired - table.parts.library.guest_cards.keys()
        lost -= state.set_aside
        assert not lost, f"{len(lost)} cards are lost"


def _seen_from_outside(prompt: Prompt, secret: Ask) -> object:
    def of_others(names: tuple[str, ...]) -> bool:
        return not set(names) & set(secret.who)

    # A spoken ask is in the transcript, so its choices show even though it is the voter's own.
    spoken = prompt.spoken and [choice.id for choice in prompt.spoken.choices if choice.label]
    shown = prompt.but(
        asks=tuple(ask for ask in prompt.asks if of_others(ask.who)),
        hands={name: hand for name, hand in prompt.hands.items() if of_others((name,))},
        notes={name: note for name, note in prompt.notes.items() if of_others((name,))},
        marks={name: marks for name, marks in prompt.marks.items() if of_others((name,))},
        secrets=tuple(each for each in prompt.secrets if not set(each.who) <= set(secret.who)),
    )
    return shown, prompt.waiting_for, spoken


class Watched(Driver):
    """A table that checks, after every input, that the prompt's `secrets` have been kept."""

    def __init__(self, *args: Any, **options: Any) -> None:
        self.secrets_seen = 0
        self._kept: set[str] = set()
        self._common: set[str] = set()  # Words that are about anyway, so they prove no leak.
        super().__init__(*args, **options)
        self._check(since=0)

    def send(self, event: Input) -> str:
        before = len(self.events)
        said = super().send(event)
        self._check(since=before)
        return said

    def _check(self, since: int) -> None:
        secrets = self.prompt.secrets
        texts = self.prompt.secret_texts
        self._common |= self._kept - texts  # Once told, it may linger in the results.
        self._common |= {text for text in texts - self._kept if self._is_common(text, since)}
        self._kept = texts
        self.secrets_seen += len(texts)
        spoken = [event for event in self.events[since:] if event["event"] in ("say", "listen")]
        for text in texts - self._common:
            assert not _mentions(spoken, text), f"the host let out '{text}'"
            readers = {name for secret in secrets if secret.text == text for name in secret.who}
            for name in (None, *(name for name in self.state.table.names if name not in readers)):
                view = self.view(name)
                shown = (view.board, view.hand, view.asks, view.note, view.question, view.reveals)
                viewer = name or "the TV"
                assert not _mentions(shown, text), f"the secret '{text}' shows to {viewer}"

    def _is_common(self, text: str, since: int) -> bool:
        """Whether the text is a name, is in the fixed wording, or was said before it was secret."""
        table, script = self.state.table, self.parts.script
        books = ("host", self.parts.history.game.folder.name)
        fixed = [words for book in books for words in script.stretches(book)]
        return _mentions([table.ways_to_name(table.names), fixed, self.events[:since]], text)


def _mentions(shown: object, text: str) -> bool:
    words = re.compile(rf"(?<!\w){re.escape(text)}(?!\w)", re.IGNORECASE)
    return any(map(words.search, _strings(msgspec.to_builtins(shown))))


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _strings(inner)
