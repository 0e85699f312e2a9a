"""What a sentence could do at a moment, and which of those things a given sentence does.

meanings.toml gives each kind of sentence its targets, such as "reveal.same". A target is open if it
has an `Effect` now, and the sentence takes the first open one that its details fit.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from host.core.controls import Control
from host.core.phrases import NO, YES
from host.core.prompts import Ask, Choice
from host.session.language.details import Details
from host.session.language.lexicon import LEXICON
from host.session.language.moment import PartyMoment, control_meaning, listed_choices

PLACE_KEYS = ("first", "second", "third", "fourth", "fifth", "sixth")  # As meanings.toml has them.
YES_AND_NO = {"yes": YES, "no": NO}
EACH, ALL_BUT = "*", "~"  # After a target: for three or more who are named; for all the others.
BY_NAME_ONLY = ("named.", "told.")  # These are about someone else only if the sentence says so.


class Enough:
    """The chance at which the host acts without checking."""

    HARMLESS = 0.58  # It only talks, or asks first.
    USUAL = 0.62
    COSTLY = 0.75  # It takes a point, a card or a person away.


class Prior:
    """How many times likelier a meaning is now than it was among the examples."""

    SECOND_ANSWER = 12.0
    ANSWER = 4.0
    CONTROL = 1.0
    STANDING = 0.8
    OUT_OF_PLACE = 0.15
    SIDE_TALK, SIDE_TALK_WOKEN = 1.3, 0.02
    SIDE_TALK_PER_DOUBT = 80.0  # A room is full of talk, and misheard it can look like anything.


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


class Effect(NamedTuple):
    """One thing that a sentence could do now."""

    meaning: str
    prior: float
    enough: float
    slots: Mapping[str, tuple[str, ...]] = {}  # The details that the sentence must hold.


Targets = Mapping[str, list[Effect]]


def targets_at(moment: PartyMoment, known: Collection[str], *, woken: bool) -> Targets:
    """The open targets. An ask with none among `known`, our examples' own, is also "plain"."""
    targets = defaultdict(list)
    for name, effect in _effects(moment, known, woken=woken):
        targets[name].append(effect)
    return dict(targets)


def _effects(
    moment: PartyMoment, known: Collection[str], *, woken: bool
) -> Iterator[tuple[str, Effect]]:
    if moment.paused:
        yield "paused.resume", Effect(Control.RESUME.value, Prior.ANSWER, Enough.USUAL)
    if moment.paused and not woken:
        return
    if ask := moment.ask:
        is_known = any(target.startswith(f"{ask.kind}.") for target in known)
        kinds = (ask.kind, "any", *["plain"] * (not is_known))
        yield from (
            (f"{kind}.{key}", effect) for key, effect in _answers(ask, known) for kind in kinds
        )
    for control in Control:
        enough = Enough.COSTLY if control in COSTLY_CONTROLS else Enough.HARMLESS
        for table in ("controls", moment.book, *["woken"] * woken):
            yield f"{table}.{control}", Effect(control_meaning(control), Prior.CONTROL, enough)
    if ask := moment.checked:  # "No, the second" says more than its "no" does.
        for key, effect in _answers(ask, known):
            meaning = effect.meaning.replace("choice", f"standing:{ask.kind}", 1)
            yield f"{ask.kind}.{key}", effect._replace(meaning=meaning, prior=Prior.SECOND_ANSWER)
    for ask in (each for each in moment.standing if each is not moment.checked):
        for choice in ask.choices:
            effect = _effect(ask, choice, f"standing:{ask.kind}", Prior.STANDING)
            yield from ((f"{ask.kind}.{key}", effect) for key in _keys(choice))
            if woken and ask.kind == "table":
                yield f"woken.{choice.id}", effect
    yield from _corrections(moment)


def _answers(ask: Ask, known: Collection[str]) -> Iterator[tuple[str, Effect]]:
    places = {each.id: key for each, key in zip(listed_choices(ask), PLACE_KEYS, strict=False)}
    for choice in ask.choices:
        effect = _effect(ask, choice, "choice", Prior.ANSWER)
        keys = _keys(choice) | {
            key for key, said in YES_AND_NO.items() if said[0] in choice.phrases
        }
        keys |= {places[choice.id]} if choice.id in places else set()
        keys |= {"player"} if "name" in effect.slots else set()
        yield from ((key, effect) for key in keys)
        if choice.phrases and "name" not in effect.slots and f"{ask.kind}.{choice.id}" not in known:
            yield "thing", effect._replace(slots={"thing": choice.phrases})
    yield "you-pick", Effect("any", Prior.CONTROL, Enough.USUAL)
    if ask.takes_name:
        yield "newcomer", Effect("name", Prior.ANSWER, Enough.USUAL, {"newcomer": ()})


def _corrections(moment: PartyMoment) -> Iterator[tuple[str, Effect]]:
    """Guests may correct the newest answer that had a choice, or the newest from each team."""
    seen: set[tuple[str, ...]] = set()
    for age, ask in enumerate(moment.earlier):
        for choice in ask.choices:
            effect = _effect(ask, choice, "earlier:?", Prior.STANDING)
            effect = effect._replace(enough=Enough.COSTLY)
            named = effect._replace(meaning=f"earlier:{age}:{choice.id}", slots={"name": ask.who})
            for key in _keys(choice):
                if (key,) not in seen:
                    yield f"corrected.{ask.kind}.{key}", effect
                if (ask.kind, *ask.who) not in seen:
                    yield f"named.{ask.kind}.{key}", named
        seen |= {(ask.kind, *ask.who), *((key,) for c in ask.choices for key in _keys(c))}


def _effect(ask: Ask, choice: Choice, prefix: str, prior: float) -> Effect:
    costly = choice.confirm or ask.kind in COSTLY_ASKS
    harmless = choice.reply or ask.kind == "table"
    enough = Enough.HARMLESS if harmless else Enough.COSTLY if costly else Enough.USUAL
    # "Don't you dare stop the game" must never stop it.
    affirmed = {"affirmed": ()} if ask.kind in FINAL_ASKS and choice.id == "yes" else {}
    return Effect(f"{prefix}:{choice.id}", prior, enough, {**dict(choice.slots), **affirmed})


def _keys(choice: Choice) -> set[str]:
    return {choice.id, choice.like or choice.id}


def bind(kind: str, wanted: Sequence[str], details: Details, targets: Targets) -> Effect | None:
    """The effect of the first `wanted` target that is open, and that the details fit."""
    for target in wanted:
        found = [_chosen(kind, part, details, targets) for part in target.split(" + ")]
        if all(found):
            return _together([effect for effect in found if effect])
    return None


def _chosen(kind: str, target: str, details: Details, targets: Targets) -> Effect | None:
    name, colon, topic = target.rstrip(EACH + ALL_BUT).partition(":")
    if not (effects := targets.get(name)):
        return None
    if target.endswith((EACH, ALL_BUT)):
        return _several(effects, details, all_but=target.endswith(ALL_BUT))
    fitting = {each.meaning: each for each in effects if details.fit(each.slots)}
    if len(fitting) == 1:
        (effect,) = fitting.values()
        return effect._replace(meaning=effect.meaning + colon + topic)
    if len(effects) == 1 and set(effects[0].slots) == {"name"} and not details.names_anyone:
        return None if name.startswith(BY_NAME_ONLY) else effects[0]  # "He's back."
    return _nickname(kind, effects[0], details)


def _several(effects: list[Effect], details: Details, *, all_but: bool) -> Effect | None:
    named = [each for each in effects if details.is_about(each.slots["name"])]
    rest = [each for each in effects if each not in named]
    if all_but:
        return _together(rest) if named and rest else None
    return _together(named) if len(named) > 2 else None


def _nickname(kind: str, effect: Effect, details: Details) -> Effect | None:
    """In a request, any unknown name but "Mom" or the like is someone who isn't playing."""
    if not (details.stranger and details.lacks_a_player(effect.slots)):
        return None
    if effect.meaning.startswith("choice:") or details.stranger.lower() in LEXICON.kin:
        return Effect(f"who:{kind}", effect.prior, Enough.COSTLY)
    return None


def _together(effects: list[Effect]) -> Effect:
    return effects[0]._replace(meaning="\n".join(each.meaning for each in effects))
