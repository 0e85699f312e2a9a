"""Has the voice render what it will probably need, before it is needed."""

from collections.abc import Iterable, Iterator

from host.core.cards import Card
from host.core.dealt import DealtState
from host.core.moves import Answer
from host.core.prompts import Ask
from host.core.sound import Cue
from host.session.output.script import Part, Script, name_part
from host.session.parts import Parts

CHOICES_FORESEEN = 6
CARDS_AHEAD = 4  # Of each pile.
NUMBERS_AHEAD = 13


class Rehearsal:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._foreseen: object = None
        self._rehearsed: object = None
        self._failed_in: int | None = None

    def follow(self) -> None:
        parts = self._parts
        history, ports, ask = parts.history, parts.ports, parts.modes.spoken
        if not ports.speech or not parts.narration.audible:
            return
        situation = parts.asks.number_of(ask), parts.announcer.calls
        if situation != self._foreseen:
            self._foreseen = situation
            replies = self._replies(ask) if ask and not parts.modes.question else []
            first_words = [reply[0] for reply in replies if reply]
            sequels = [cue for reply in replies[:2] for cue in reply[1:3]]
            ports.speech.prepare([*parts.narration.upcoming, *first_words, *sequels])
        outlook = history.step.number, history.prompt.round, history.table.players
        if ports.voice and outlook != self._rehearsed:
            self._rehearsed = outlook
            ports.voice.rehearse([Cue(0, (part,)) for part in dict.fromkeys(self._pieces())])

    def _replies(self, ask: Ask) -> list[list[Cue]]:
        """What the host would say to each likely answer."""
        history, replies = self._parts.history, []
        if self._failed_in == history.step.number:
            return []  # One apology for a game is enough.
        self._failed_in = history.step.number
        for choice in ask.choices[:CHOICES_FORESEEN]:
            if choice.reply or ask.takes_name:
                continue
            after = history.game.prompt(history.game.apply(history.state, Answer(ask, choice.id)))
            lines = [*after.news, *(after.lines * (after.key != history.prompt.key))]
            lines += (after.spoken and after.spoken.call) or ()
            replies.append(self._parts.announcer.foresee(lines, after.round))
        self._failed_in = None
        return replies

    def _pieces(self) -> list[Part]:
        """Names and the coming cards, then the fixed words that they are joined to."""
        history, script = self._parts.history, self._parts.announcer.script
        state, table = history.state, history.table
        piles = state.piles.values() if isinstance(state, DealtState) else ()
        cards = [card for pile in piles for card in pile.stock[:CARDS_AHEAD]]
        held = [card for hand in history.prompt.hands.values() for card in hand]
        dealt = history.game.held(state) if hasattr(history.game, "held") else held
        books = (history.game.folder.name, "host", *history.games.books)
        return [
            *(name_part(name, table) for name in table.names),
            *card_pieces((*dealt, *cards)),
            *fixed_pieces(script, books),
        ]


def card_pieces(cards: Iterable[Card]) -> Iterator[str]:
    return (text for card in cards for text in (card.text, card.follow_up) if text)


def fixed_pieces(script: Script, books: Iterable[str]) -> Iterator[str]:
    """What is the same at every party."""
    yield from map(str, range(NUMBERS_AHEAD))
    stretches = (words for book in books for words in script.stretches(book))
    yield from (words for words in stretches if any(map(str.isalnum, words)))
