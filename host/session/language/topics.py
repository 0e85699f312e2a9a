"""Finds the templates for each thing that may be said at a moment."""

from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum

from host.core.controls import CONTROL_PHRASES, Control
from host.core.phrases import YES
from host.core.prompts import Ask, Choice
from host.core.templates import Books, Option, Slots, Template, Topic
from host.session.language.lexicon import LEXICON
from host.session.language.moment import PartyMoment, control_meaning, listed_choices


class Rank(IntEnum):
    """A sentence that could be meant in several ways goes to the topic of the lowest rank."""

    SIDE_TALK = -2
    OBJECTION = -1  # "No, Ann and Ben were the same", while it is Ann and Ben who are asked.
    ANSWER = 0
    CONTROL = 1
    STANDING = 2
    NAMED_CORRECTION = 3
    CORRECTION = 4


class GameBooks:
    """The books as one game sees them: its own, the lobby's and the host's."""

    def __init__(self, books: Books, book: str) -> None:
        self._books = books
        self._order = tuple(dict.fromkeys((book, "lobby", "host")))
        # The lobby offers every game, so what things are called comes from every book.
        self._called = {n.rpartition(".")[2]: n for n in books if n.split(".")[1] == "called"}

    def find(self, *keys: str) -> list[str]:
        names = (f"{book}.{key}" for key in keys for book in self._order)
        return [f"<{name}>" for name in names if name in self._books]

    def called(self, choice: Choice) -> tuple[Template, ...]:
        name = self._called.get(choice.id.removeprefix(f"{choice.like}-"))
        return (Template(f"<{name}>"),) if name else ()


def topics_at(moment: PartyMoment, books: GameBooks, *, woken: bool) -> Iterator[Topic]:
    if moment.paused and not woken:
        yield _control(Control.RESUME, books.find("controls.resume", "paused.resume"))
        return
    if moment.ask:
        side_talk = books.find("any.side-talk", f"{moment.ask.kind}.side-talk")
        yield Topic(_either(*side_talk), (Option(""),), Rank.SIDE_TALK)
        yield from _answers(moment.ask, books)
    for control in Control:
        keys = ["controls", *(["woken"] if woken else []), *(["paused"] if moment.paused else [])]
        yield _control(control, books.find(*(f"{key}.{control}" for key in keys)))
    for ask in moment.standing:
        yield from _standing(ask, books)
    yield from _corrections(moment, books)


def _control(control: Control, entries: list[str]) -> Topic:
    option = Option(control_meaning(control), (("phrase", CONTROL_PHRASES[control]),))
    return Topic(_either("{phrase}", *entries), (option,), Rank.CONTROL)


def _answers(ask: Ask, books: GameBooks) -> Iterator[Topic]:
    described = False
    for key, options in _options(ask, books, "choice").items():
        entries = books.find(f"{ask.kind}.{key}", f"{ask.kind}.each", f"named.{ask.kind}.{key}")
        entries += books.find(f"any.{key}", *([] if entries else [f"plain.{key}"]))
        described |= bool(entries)
        template = _either("{phrase}", *(entries or ["<any.each>"]))
        yield Topic(template, options, Rank.ANSWER, ask.kind)
    for choice in ask.choices:
        own = books.find(f"{ask.kind}.{choice.id}") if choice.like not in ("", choice.id) else []
        if YES[0] in choice.phrases and choice.id != "yes":  # As the answer to "Quick, okay?".
            own.append("<any.yes>")
        if own:
            yield Topic(_either(*own), (Option(f"choice:{choice.id}"),), Rank.ANSWER, ask.kind)
    if leave_it := books.find(f"{ask.kind}.you-pick") or ([] if described else ["<you_pick>"]):
        yield Topic(_either(*leave_it), (Option("any"),), Rank.ANSWER, ask.kind)


def _standing(ask: Ask, books: GameBooks) -> Iterator[Topic]:
    # Only answers may share a breath. A question to the host comes by itself.
    question = "" if ask.kind in ("query", "table") else ask.kind
    for key, options in _options(ask, books, f"standing:{ask.kind}").items():
        template = _either("{phrase}", *books.find(f"{ask.kind}.{key}"))
        yield Topic(template, options, Rank.STANDING, question)
        if slight := books.find(f"also.{key}"):
            yield Topic(_either(*slight), options, Rank.STANDING, question, alone=False)


def _corrections(moment: PartyMoment, books: GameBooks) -> Iterator[Topic]:
    """Guests may correct the newest answer of each kind, or the newest of a team they name."""
    kinds: set[str] = set()
    teams: set[tuple[str, tuple[str, ...]]] = set()
    asked = moment.ask and (moment.ask.kind, moment.ask.who)
    for age, ask in enumerate(moment.earlier):
        if ask.kind not in kinds:
            for key, options in _options(ask, books, "earlier:?").items():
                if entries := books.find(f"corrected.{ask.kind}.{key}"):
                    yield Topic(_either(*entries), options, Rank.CORRECTION)
        if (ask.kind, ask.who) not in teams:
            for key, options in _options(ask, books, f"earlier:{age}").items():
                if entries := books.find(f"named.{ask.kind}.{key}"):
                    if (ask.kind, ask.who) == asked:
                        yield Topic(f"<denying> {_either(*entries)}", options, Rank.OBJECTION)
                    else:
                        template = f"[<correcting>] {_either(*entries)}"
                        yield Topic(template, options, Rank.NAMED_CORRECTION)
        kinds.add(ask.kind)
        teams.add((ask.kind, ask.who))


def _options(ask: Ask, books: GameBooks, prefix: str) -> dict[str, tuple[Option, ...]]:
    """The ask's choices, gathered by their key in the books."""
    listed = listed_choices(ask)
    places = {
        choice.id: (nth, LEXICON.last) if choice is listed[-1] else (nth,)
        for choice, nth in zip(listed, LEXICON.places, strict=False)
    }
    gathered = defaultdict(list)
    for choice in ask.choices:
        slots: Slots = (
            ("phrase", choice.phrases),
            ("called", books.called(choice)),
            ("nth", places.get(choice.id, ())),
            ("rival", _rival(choice, listed, books)),
            ("who", ask.who),
            *choice.slots,
        )
        option = Option(f"{prefix}:{choice.id}", tuple(slot for slot in slots if slot[1]))
        gathered[choice.like or choice.id].append(option)
    return {key: tuple(options) for key, options in gathered.items()}


def _rival(choice: Choice, listed: list[Choice], books: GameBooks) -> tuple[str | Template, ...]:
    """The ways to name the other choice, where there are just two."""
    if len(listed) != 2 or choice not in listed:
        return ()
    other = listed[1 - listed.index(choice)]
    return (*other.phrases, *books.called(other))


def _either(*templates: str) -> str:
    return f"({' | '.join(templates)})"
