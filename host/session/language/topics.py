"""Finds the templates for each thing that may be said at a moment."""

from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum

from host.core.controls import CONTROL_PHRASES, Control
from host.core.phrases import YES
from host.core.prompts import Ask, Choice
from host.core.templates import Books, Option, Slots, Template, Topic
from host.session.language.moment import Moment

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
CARD_SKIP = "skip:card"


class Rank(IntEnum):
    """Who gets a sentence that could be meant for several."""

    SIDE_TALK = -2
    OBJECTION = -1  # "No, Ann and Ben were the same", while it is Ann and Ben who are asked.
    ANSWER = 0
    CONTROL = 1
    STANDING = 2
    NAMED_CORRECTION = 3
    CORRECTION = 4


class Shelf:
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


def topics_at(moment: Moment, shelf: Shelf, *, woken: bool) -> Iterator[Topic]:
    if moment.paused and not woken:
        yield _control(Control.RESUME, shelf.find("controls.resume", "paused.resume"))
        return
    if moment.ask:
        side_talk = shelf.find("any.side-talk", f"{moment.ask.kind}.side-talk")
        yield Topic(_either(*side_talk), (Option(""),), Rank.SIDE_TALK)
        yield from _answers(moment.ask, shelf)
    for control in Control:
        keys = ["controls", *(["woken"] if woken else []), *(["paused"] if moment.paused else [])]
        yield _control(control, shelf.find(*(f"{key}.{control}" for key in keys)))
    for ask in moment.standing:
        yield from _standing(ask, shelf)
    yield from _corrections(moment, shelf)


def _control(control: Control, entries: list[str]) -> Topic:
    meaning = CARD_SKIP if control is Control.SKIP_CARD else control.value
    option = Option(meaning, (("phrase", CONTROL_PHRASES[control]),))
    return Topic(_either("{phrase}", *entries), (option,), Rank.CONTROL)


def _answers(ask: Ask, shelf: Shelf) -> Iterator[Topic]:
    described = False
    for key, options in _options(ask, shelf, "choice").items():
        entries = shelf.find(f"{ask.kind}.{key}", f"{ask.kind}.each", f"named.{ask.kind}.{key}")
        entries += shelf.find(f"any.{key}", *([] if entries else [f"plain.{key}"]))
        described |= bool(entries)
        template = _either("{phrase}", *(entries or ["<any.each>"]))
        yield Topic(template, options, Rank.ANSWER, ask.kind)
    for choice in ask.choices:
        own = shelf.find(f"{ask.kind}.{choice.id}") if choice.like not in ("", choice.id) else []
        if YES[0] in choice.phrases and choice.id != "yes":  # As the answer to "Quick, okay?".
            own.append("<any.yes>")
        if own:
            yield Topic(_either(*own), (Option(f"choice:{choice.id}"),), Rank.ANSWER, ask.kind)
    if leave_it := shelf.find(f"{ask.kind}.you-pick") or ([] if described else ["<you_pick>"]):
        yield Topic(_either(*leave_it), (Option("any"),), Rank.ANSWER, ask.kind)


def _standing(ask: Ask, shelf: Shelf) -> Iterator[Topic]:
    # Only answers may share a breath. A question to the host comes by itself.
    question = "" if ask.kind in ("query", "table") else ask.kind
    for key, options in _options(ask, shelf, f"standing:{ask.kind}").items():
        template = _either("{phrase}", *shelf.find(f"{ask.kind}.{key}"))
        yield Topic(template, options, Rank.STANDING, question)
        if slight := shelf.find(f"also.{key}"):
            yield Topic(_either(*slight), options, Rank.STANDING, question, alone=False)


def _corrections(moment: Moment, shelf: Shelf) -> Iterator[Topic]:
    """Of the newest answer of each kind, and of the newest from each team that is named."""
    kinds: set[str] = set()
    teams: set[tuple[str, tuple[str, ...]]] = set()
    asked = moment.ask and (moment.ask.kind, moment.ask.who)
    for age, ask in enumerate(moment.earlier):
        if ask.kind not in kinds:
            for key, options in _options(ask, shelf, "earlier:?").items():
                if entries := shelf.find(f"corrected.{ask.kind}.{key}"):
                    yield Topic(_either(*entries), options, Rank.CORRECTION)
        if (ask.kind, ask.who) not in teams:
            for key, options in _options(ask, shelf, f"earlier:{age}").items():
                if entries := shelf.find(f"named.{ask.kind}.{key}"):
                    if (ask.kind, ask.who) == asked:
                        yield Topic(f"<denying> {_either(*entries)}", options, Rank.OBJECTION)
                    else:
                        template = f"[<correcting>] {_either(*entries)}"
                        yield Topic(template, options, Rank.NAMED_CORRECTION)
        kinds.add(ask.kind)
        teams.add((ask.kind, ask.who))


def _options(ask: Ask, shelf: Shelf, prefix: str) -> dict[str, tuple[Option, ...]]:
    """The ask's choices, gathered by their key in the books."""
    listed = [choice.id for choice in ask.choices if choice.label and choice.taught]
    places: dict[str, tuple[str, ...]] = {
        id: (nth, "last") if id == listed[-1] else (nth,)
        for id, nth in zip(listed, ORDINALS, strict=False)
    }
    gathered = defaultdict(list)
    for choice in ask.choices:
        slots: Slots = (
            ("phrase", choice.phrases),
            ("called", shelf.called(choice)),
            ("nth", places.get(choice.id, ())),
            ("rival", _rival(ask, choice, listed, shelf)),
            ("who", ask.who),
            *choice.slots,
        )
        option = Option(f"{prefix}:{choice.id}", tuple(slot for slot in slots if slot[1]))
        gathered[choice.like or choice.id].append(option)
    return {key: tuple(options) for key, options in gathered.items()}


def _rival(ask: Ask, choice: Choice, listed: list[str], shelf: Shelf) -> tuple[str | Template, ...]:
    """The ways to name the other choice, where there are just two."""
    if len(listed) != 2 or choice.id not in listed:
        return ()
    other = next(c for c in ask.choices if c.id in listed and c.id != choice.id)
    return (*other.phrases, *shelf.called(other))


def _either(*templates: str) -> str:
    return f"({' | '.join(templates)})"
