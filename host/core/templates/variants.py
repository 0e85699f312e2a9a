"""The ways in which one word gets said or written, for typing and both recognisers alike."""

import re
from functools import lru_cache

from host.core.phrases import NUMBERS_TO_TWENTY
from host.core.templates.nodes import Node, Word, in_turn, one_of
from host.core.text import fold

ENDINGS = {
    "n't": ("not",),
    "'re": ("are",),
    "'s": ("is", "has"),
    "'m": ("am",),
    "'ve": ("have",),
    "'ll": ("will",),
    "'d": ("would", "had"),
}
IRREGULAR = {
    "let's": ("let us",),
    "can't": ("cannot", "can not"),
    "won't": ("will not",),
    "ain't": (),
    "gonna": ("going to",),
    "wanna": ("want to",),
    "gotta": ("got to",),
    "gimme": ("give me",),
    "lemme": ("let me",),
    "dunno": ("don't know", "do not know"),
    "kinda": ("kind of",),
    "sorta": ("sort of",),
    "okay": ("ok", "o k", "kay"),
    "alright": ("all right",),
    "goodnight": ("good night",),
    "goodbye": ("good bye",),
    "anymore": ("any more",),
    "onto": ("on to",),
    "everyone": ("everybody",),
    "everyone's": ("everybody's", "everyone is", "everybody is", "everyone has", "everybody has"),
    "someone": ("somebody",),
    "someone's": ("somebody's", "someone is", "somebody is", "someone has", "somebody has"),
    "anyone": ("anybody",),
    "nobody": ("no one", "noone"),
    "nobody's": ("no one's", "nobody is", "no one is", "nobody has", "no one has"),
    "them": ("em",),
    "because": ("cause", "cos", "coz", "cuz"),
    "till": ("until", "til"),
    "colour": ("color",),
    "colours": ("colors",),
    "favourite": ("favorite",),
    "mum": ("mom", "mam"),
    "mum's": ("mom's", "mum is", "mom is"),
    "first": ("1st",),
    "second": ("2nd",),
    "third": ("3rd",),
    **{word: (str(number),) for number, word in enumerate(NUMBERS_TO_TWENTY)},
    **{str(number): (word,) for number, word in enumerate(NUMBERS_TO_TWENTY)},
}


@lru_cache(maxsize=8192)
def word(written: str) -> Node:
    """A word, or what it is short for: "we're" is also "we are", and "six" is also "6"."""
    forms = (written, *_other_forms(written))
    return one_of([in_turn([Word(each) for each in form.split()]) for form in forms])


@lru_cache(maxsize=4096)
def literal(text: str) -> Node:
    """Text that is no template, such as a name. Brackets in it mean nothing."""
    plain = text.lower().replace("’", "'")
    words = plain.split() if re.fullmatch(r"[a-z]+(?:[' ][a-z]+)*", plain) else _folded(plain)
    return in_turn([word(each) for each in words])


def _folded(text: str) -> list[str]:
    stem = text.removesuffix("'s")
    return (fold(stem) + text[len(stem) :]).split()


def _other_forms(written: str) -> tuple[str, ...]:
    if written in IRREGULAR:
        return IRREGULAR[written]
    for ending, in_full in ENDINGS.items():
        if written.endswith(ending):
            return tuple(f"{written.removesuffix(ending)} {rest}" for rest in in_full)
    return ()
