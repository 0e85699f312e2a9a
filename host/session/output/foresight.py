"""Has the voice render what it will probably need, before it is needed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from host.core.cards import Card
from host.core.dealt import DealtState
from host.core.moves import Answer
from host.core.prompts import Ask
from host.core.sound import Cue
from host.session.output.announcer import Announcer
from host.session.output.narration import Narration
from host.session.output.script import Part, Script, name_part
from host.session.ports import Ports
from host.session.state import History, Modes

CHOICES_FORESEEN = 6
LIKELIEST_CHOICES = 2  # More than the first line of these replies is rendered.
LIKELIEST_LINES = 3
CARDS_AHEAD_PER_PILE = 4
NUMBERS_AHEAD = 13


@dataclass
class Foresight:
    _history: History
    _modes: Modes
    _script: Script
    _narration: Narration
    _announcer: Announcer
    _ports: Ports
    _foreseen: object = None
    _rehearsed: object = None
    _failed_in: int | None = None  # The number of a game that raised at a likely answer.

    def follow(self) -> None:
        history, ports, ask = self._history, self._ports, self._modes.spoken
        if not ports.speech or not self._narration.audible:
            return
        situation = self._modes.token, self._announcer.calls
        if situation != self._foreseen:
            self._foreseen = situation
            replies = self._replies(ask) if ask and not self._modes.question else []
            first_words = [reply[0] for reply in replies if reply]
            likeliest = replies[:LIKELIEST_CHOICES]
            sequels = [cue for reply in likeliest for cue in reply[1:LIKELIEST_LINES]]
            ports.speech.prepare([*self._narration.upcoming, *first_words, *sequels])
        outlook = history.step.number, history.prompt.round, history.table.players
        if ports.voice and outlook != self._rehearsed:
            self._rehearsed = outlook
            ports.voice.rehearse([Cue(0, (part,)) for part in dict.fromkeys(self._pieces())])

    def _replies(self, ask: Ask) -> list[list[Cue]]:
        """What the host would say to each likely answer."""
        history, replies = self._history, []
        if self._failed_in == history.step.number:
            return []  # One apology for a game is enough.
        self._failed_in = history.step.number
        for choice in ask.choices[:CHOICES_FORESEEN]:
            if choice.reply or ask.takes_name:
                continue
            after = history.game.prompt(history.game.apply(history.state, Answer(ask, choice.id)))
            lines = [*after.news, *(after.lines * (after.key != history.prompt.key))]
            lines += (after.spoken and after.spoken.call) or ()
            replies.append(self._announcer.foresee(lines, after.round))
        self._failed_in = None
        return replies

    def _pieces(self) -> list[Part]:
        """Names and the coming cards, then the fixed words that they are joined to."""
        history, script = self._history, self._script
        state, table = history.state, history.table
        piles = state.piles.values() if isinstance(state, DealtState) else ()
        cards = [card for pile in piles for card in pile.stock[:CARDS_AHEAD_PER_PILE]]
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
    """The numbers and fixed words that are the same at every party."""
    yield from map(str, range(NUMBERS_AHEAD))
    for book in books:
        yield from script.stretches(book)
