"""Tidying and comparing what people type."""

import math
import re
import unicodedata
from functools import lru_cache

from anyascii import anyascii

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "latin_1"]  # Likeliest first.
# Letters, marks and symbols that Unicode counts as visible, though they draw nothing.
BLANKS = re.compile(
    "[\\u034f\\u115f\\u1160\\u17b4\\u17b5\\u180b-\\u180f\\u2800\\u3164\\ufe00-\\ufe0f\\uffa0\\ufffc"
    "\\U0001d159\\U000e0000-\\U000e0fff]"
)
UNPRINTABLE = re.compile("[\\x00-\\x1f\\x7f-\\x9f\\ud800-\\udfff]")  # Unicode's Cc and Cs.
NOT_PLAIN = re.compile("[^a-z0-9 ]")  # Only these need looking up, which is slow.
# These scripts leave out the vowels, so no table can tell how a word in them sounds.
UNVOWELLED = ("ARABIC", "HEBREW", "SYRIAC")
MOST_INITIALS = 3


def decode(data: bytes) -> str:
    """Decodes what editors save: UTF-8 or UTF-16, with or without a BOM, or Windows-1252."""
    from charset_normalizer import from_bytes  # Imported late, as the workers never need it.

    readings = from_bytes(
        data, threshold=math.inf, cp_isolation=ENCODINGS, preemptive_behaviour=False
    )
    # The library's own ranking takes a short file, such as "café", for Chinese in UTF-16.
    best = max(readings, key=lambda r: (_plainness(str(r)), -ENCODINGS.index(r.encoding)))
    return str(best).replace("\r\n", "\n").replace("\r", "\n")


def _plainness(text: str) -> int:
    """Read wrongly, UTF-16 is full of control codes, and other text loses its ASCII."""
    plain = text.encode("ascii", "ignore")
    return len(plain) - 4 * sum(map(plain.count, range(9)))


def tidy(text: str) -> str:
    """One printable line: no control characters, stray surrogates or runs of spaces."""
    return " ".join(unicodedata.normalize("NFC", UNPRINTABLE.sub(" ", text)).split())


def fold(text: str) -> str:
    """The words alone, so that case, accents and punctuation make no difference."""
    plain = unicodedata.normalize("NFKD", tidy(text)).casefold()
    plain = re.sub("['’\u0300-\u036f]", "", plain)
    words = NOT_PLAIN.sub(lambda c: c[0] if unicodedata.category(c[0])[0] in "LNM" else " ", plain)
    return " ".join(words.split()) or plain


def visible(text: str) -> str:
    """The text without the characters that draw nothing."""
    return tidy("".join(c for c in BLANKS.sub("", text) if unicodedata.category(c) != "Cf"))


@lru_cache(maxsize=256)
def skeleton(name: str) -> str:
    """Names that look alike, in any case, share a skeleton. An invisible name's is empty."""
    # Unicode would split the acute accent that some keyboards give for an apostrophe.
    words = unicodedata.normalize("NFKD", visible(name).replace("´", "'")).split()
    shape = " ".join("".join(_shape(c, word) for c in word) for word in words)
    return "" if all(unicodedata.category(c)[0] in "MZ" for c in shape) else shape


def _shape(character: str, word: str) -> str:
    if character.isascii():
        return {"0": "o", "1": "l", "|": "l", "`": "'"}.get(character, character.lower())
    # Among Latin letters it stands for what it looks like. In a word of its own script, both
    # cases must come out the same, though Greek nu is an N in one and a v in the other.
    as_typed = character if re.search("[A-Za-z]", word) else ""
    for form in (as_typed, character.upper(), character.casefold()):
        if twin := _ascii_twin(form):
            return "i" if twin == "l" and form.isupper() else twin.lower()
    return character.casefold()


def _ascii_twin(character: str) -> str:
    # This table is slow to load, and most parties have no name that needs it.
    from confusable_homoglyphs.confusables import confusables_data

    if unicodedata.category(character[:1] or " ") == "Pd":
        return "-"
    if character.isascii():
        return character
    twins: list[str] = [twin["c"] for twin in confusables_data.get(character, ())]
    return next(filter(str.isascii, twins), "")


def romanised(word: str) -> str | None:
    """A word in the letters that an English voice reads, or None if it could only be spelt."""
    word = unicodedata.normalize("NFKC", word)
    foreign = [c for c in word if c > "ÿ"]
    if not foreign:
        return word
    if any(unicodedata.name(c, "").startswith(UNVOWELLED) for c in foreign):
        return None
    letters = "".join(c if c <= "ÿ" else re.sub(r"\W", "", anyascii(c)) for c in word)
    # Each Chinese or Korean syllable comes with a capital.
    return re.sub("(?<=[a-z])(?=[A-Z])", " ", letters) if _has_vowel(letters) else None


@lru_cache(maxsize=256)
def sayable(name: str) -> str | None:
    """The name in a form that the voice can say, or None if there is none."""
    name = "".join(c for c in visible(name) if c not in "™℠").replace("’", "'")
    name = unicodedata.normalize("NFKC", name)
    kept = (c if unicodedata.category(c)[0] in "LMN" or c in "'-&" else " " for c in name)
    words = (romanised(word.strip("'-")) for word in "".join(kept).split())
    said = " ".join(_as_a_word(word) for word in words if word and not _is_jumble(word))
    return said.strip("& ") or None


def _has_vowel(word: str) -> bool:
    return bool(re.search("[aeiouy]", anyascii(word).lower()))


def _is_jumble(word: str) -> bool:
    return not _has_vowel(word) and sum(map(str.isalpha, word)) > MOST_INITIALS


def _as_a_word(word: str) -> str:
    """A voice may spell out "IAN", as it should "AJ"."""
    return word.title() if word.isupper() and len(word) > 2 and _has_vowel(word) else word
