"""Everything that a sentence could do at a moment, under the names that meanings.toml uses."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from host.core.controls import Control
from host.core.phrases import NO, YES
from host.core.prompts import Ask, Choice
from host.session.language.moment import Moment
from host.session.language.topics import CARD_SKIP, ORDINALS


class Enough:
    """The chance at which the host acts without checking."""

    HARMLESS = 0.58  # It only talks, or asks first.
    USUAL = 0.62
    COSTLY = 0.75  # It takes a point, a card or a person away.


class Prior:
    """How much likelier than in the examples a meaning is now."""

    SECOND_ANSWER = 12.0
    ANSWER = 4.0
    CONTROL = 1.0
    STANDING = 0.8


COSTLY_CONTROLS = {
    Control.UNDO,
    Control.SKIP,
    Control.SKIP_CARD,
    Control.NEVER_AGAIN,
    Control.NEXT,
    Control.LAST_ROUND,
}
FINAL_ASKS = {"stop", "restart", "forget"}
COSTLY_ASKS = {*FINAL_ASKS, "leaver", "verdict", "failed", "play-action"}


class Option(NamedTuple):
    meaning: str
    prior: float
    enough: float
    slots: Mapping[str, tuple[str, ...]] = {}  # The details that the sentence must hold.


Targets = Mapping[str, list[Option]]


def targets_at(moment: Moment, known: Collection[str], *, woken: bool) -> Targets:
    """`known` are those that our own examples have. Any other ask also goes by "plain"."""
    targets = defaultdict(list)
    for name, option in _options(moment, known, woken=woken):
        targets[name].append(option)
    return dict(targets)


def _options(
    moment: Moment, known: Collection[str], *, woken: bool
) -> Iterator[tuple[str, Option]]:
    if moment.paused:
        yield "paused.resume", Option(Control.RESUME.value, Prior.ANSWER, Enough.USUAL)
    if moment.paused and not woken:
        return
    if ask := moment.ask:
        is_known = any(target.startswith(f"{ask.kind}.") for target in known)
        kinds = (ask.kind, "any", *["plain"] * (not is_known))
        yield from (
            (f"{kind}.{key}", option) for key, option in _answers(ask, known) for kind in kinds
        )
    for control in Control:
        enough = Enough.COSTLY if control in COSTLY_CONTROLS else Enough.HARMLESS
        meaning = CARD_SKIP if control is Control.SKIP_CARD else control.value
        for table in ("controls", moment.book, *["woken"] * woken):
            yield f"{table}.{control}", Option(meaning, Prior.CONTROL, enough)
    if ask := moment.checked:  # "No, the second" says more than its "no" does.
        for key, option in _answers(ask, known):
            meaning = option.meaning.replace("choice", f"standing:{ask.kind}", 1)
            yield f"{ask.kind}.{key}", option._replace(meaning=meaning, prior=Prior.SECOND_ANSWER)
    for ask in (each for each in moment.standing if each is not moment.checked):
        for choice in ask.choices:
            option = _option(ask, choice, f"standing:{ask.kind}", Prior.STANDING)
            yield from ((f"{ask.kind}.{key}", option) for key in _keys(choice))
            if woken and ask.kind == "table":
                yield f"woken.{choice.id}", option
    yield from _corrections(moment)


def _answers(ask: Ask, known: Collection[str]) -> Iterator[tuple[str, Option]]:
    listed = [choice for choice in ask.choices if choice.label and choice.taught]
    places = {choice.id: place for choice, place in zip(listed, ORDINALS, strict=False)}
    for choice in ask.choices:
        option = _option(ask, choice, "choice", Prior.ANSWER)
        keys = _keys(choice) | {word for word in (YES[0], NO[0]) if word in choice.phrases}
        keys |= {places[choice.id]} if choice.id in places else set()
        keys |= {"player"} if "name" in option.slots else set()
        yield from ((key, option) for key in keys)
        if choice.phrases and "name" not in option.slots and f"{ask.kind}.{choice.id}" not in known:
            yield "thing", option._replace(slots={"thing": choice.phrases})
    yield "you-pick", Option("any", Prior.CONTROL, Enough.USUAL)
    if ask.takes_name:
        yield "newcomer", Option("name", Prior.ANSWER, Enough.USUAL, {"newcomer": ()})


def _corrections(moment: Moment) -> Iterator[tuple[str, Option]]:
    """Of the newest answer that had each choice, and of the newest from each team."""
    seen: set[tuple[str, ...]] = set()
    for age, ask in enumerate(moment.earlier):
        for choice in ask.choices:
            option = _option(ask, choice, "earlier:?", Prior.STANDING)
            option = option._replace(enough=Enough.COSTLY)
            named = option._replace(meaning=f"earlier:{age}:{choice.id}", slots={"name": ask.who})
            for key in _keys(choice):
                if (key,) not in seen:
                    yield f"corrected.{ask.kind}.{key}", option
                if (ask.kind, *ask.who) not in seen:
                    yield f"named.{ask.kind}.{key}", named
        seen |= {(ask.kind, *ask.who), *((key,) for c in ask.choices for key in _keys(c))}


def _option(ask: Ask, choice: Choice, prefix: str, prior: float) -> Option:
    costly = choice.confirm or ask.kind in COSTLY_ASKS
    harmless = choice.reply or ask.kind == "table"
    enough = Enough.HARMLESS if harmless else Enough.COSTLY if costly else Enough.USUAL
    # "Don't you dare stop the game" must never stop it.
    affirmed = {"affirmed": ()} if ask.kind in FINAL_ASKS and choice.id == "yes" else {}
    return Option(f"{prefix}:{choice.id}", prior, enough, {**dict(choice.slots), **affirmed})


def _keys(choice: Choice) -> set[str]:
    return {choice.id, choice.like or choice.id}
