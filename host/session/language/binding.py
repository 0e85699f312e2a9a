"""What a kind of sentence does: the first of its targets that is open, and that its details fit."""

from collections.abc import Sequence

from host.session.language.details import Details
from host.session.language.lexicon import LEXICON
from host.session.language.targets import Enough, Option, Targets

EACH, ALL_BUT = "*", "~"  # After a target: for three or more who are named; for all the others.
BY_NAME_ONLY = ("named.", "told.")  # These are about someone else only if the sentence says so.


def bind(kind: str, wanted: Sequence[str], details: Details, targets: Targets) -> Option | None:
    for target in wanted:
        found = [_chosen(kind, part, details, targets) for part in target.split(" + ")]
        if options := [option for option in found if option and all(found)]:
            return _together(options)
    return None


def _chosen(kind: str, target: str, details: Details, targets: Targets) -> Option | None:
    name, colon, topic = target.rstrip(EACH + ALL_BUT).partition(":")
    if not (options := targets.get(name)):
        return None
    if target.endswith((EACH, ALL_BUT)):
        return _several(options, details, all_but=target.endswith(ALL_BUT))
    fitting = {each.meaning: each for each in options if details.fit(each.slots)}
    if len(fitting) == 1:
        (option,) = fitting.values()
        return option._replace(meaning=option.meaning + colon + topic)
    if len(options) == 1 and set(options[0].slots) == {"name"} and not details.names_anyone:
        return None if name.startswith(BY_NAME_ONLY) else options[0]  # "He's back."
    return _nickname(kind, options[0], details)


def _several(options: list[Option], details: Details, *, all_but: bool) -> Option | None:
    named = [each for each in options if details.is_about(each.slots["name"])]
    rest = [each for each in options if each not in named]
    if all_but:
        return _together(rest) if named and rest else None
    return _together(named) if len(named) > 2 else None


def _nickname(kind: str, option: Option, details: Details) -> Option | None:
    """In a request, any unknown name but "Mom" or the like is someone who isn't playing."""
    if not (details.stranger and details.lacks_a_player(option.slots)):
        return None
    if option.meaning.startswith("choice:") or details.stranger.lower() in LEXICON.kin:
        return Option(f"who:{kind}", option.prior, Enough.COSTLY)
    return None


def _together(options: list[Option]) -> Option:
    return options[0]._replace(meaning="\n".join(each.meaning for each in options))
