"""What a deck says of itself, in front matter or under a key such as "meta"."""

import re
from collections.abc import Mapping

from host.core.cards import rating_name
from host.decks import labels
from host.decks.entries import Hints, clean, not_a_rating, strictest
from host.decks.words import remark

KEY = r"\"?(\w[\w -]{0,30}?)\"? *[:=]"
FIELD = re.compile(rf"(?m)^ *{KEY}(.*(?:\n *- .*)*)")
# Front matter is YAML or TOML. Unlike a list of cards between two rules, it starts with a key.
FRONT_MATTER = re.compile(
    rf"\A\s*(---|\+\+\+) *\n(?P<fields>(?:#.*\n)*+{KEY}.*\n(?:(?:{KEY}|[ #\[]|- ).*\n|\n)*+)"
    r"(?:\1|\.\.\.) *(?:\n|\Z)"
)
NAMES = ("name", "title", "label")
LISTS = ("tags", "keywords", "category", "categories")


def hints_from(fields: Mapping[str, str], place: str, notes: list[str]) -> Hints:
    """What a deck's own fields say of its cards. Of several ratings the strictest holds."""
    hints = Hints()
    for key, text in fields.items():
        said = _said(key, text, place)
        hints = hints.over(said)._replace(rating=strictest([hints.rating, said.rating]))
    if hints.rating:
        notes.append(remark("rated_by", rating=rating_name(hints.rating), source=place))
    return hints


def without_front_matter(text: str, notes: list[str]) -> tuple[str, Hints]:
    """Blanks the front matter, so that the other rows keep their numbers, and gives its hints."""
    found = FRONT_MATTER.match(text)
    if found is None:
        return text, Hints()
    fields = {key: _unquoted(value) for key, value in FIELD.findall(found["fields"])}
    rest = "\n" * found[0].count("\n") + text[found.end() :]
    return rest, hints_from(fields, remark("front_matter"), notes)


def _unquoted(value: str) -> str:
    return clean(re.sub(r"(?m) #.*|^ *- |[][\"']", " ", value))


def _said(key: str, text: str, place: str) -> Hints:
    if not text:
        return Hints()
    if labels.flags_adult(key, text) is not None:
        return labels.flag_hints(key, text)
    if labels.column(key) == "type":
        return Hints(labels.card_type(text))
    if key.lower() in (*NAMES, *LISTS):
        return labels.hints_in(text, colours=False)._replace(type=None)
    is_rating = labels.column(key) == "rating"
    if not (is_rating or labels.may_rate(key) or labels.plainly_rates(text)):
        return Hints()
    if rating := labels.rating(text):
        # "author: everyone" must not vouch for the deck.
        return Hints(rating=rating if is_rating or rating != "green" else None)
    if is_rating and not key.lower().startswith("colo"):
        raise not_a_rating(text, place)
    return labels.hints_in(text, colours=False)._replace(type=None)
