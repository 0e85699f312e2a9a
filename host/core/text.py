"""Tidying and comparing what people type."""

import codecs
import re
import unicodedata


def decode(data: bytes) -> str:
    """A text file as editors save it: UTF-8 or UTF-16, with or without a BOM, or Windows-1252."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16")
    elif data.count(0) * 4 > len(data):
        text = data.decode("utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def tidy(text: str) -> str:
    """One printable line: no control characters, stray surrogates or runs of spaces."""
    kept = (" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())


def fold(text: str) -> str:
    """The words alone, so that case, accents and punctuation make no difference."""
    plain = unicodedata.normalize("NFKD", tidy(text)).casefold()
    plain = re.sub("['’\u0300-\u036f]", "", plain)
    words = "".join(c if unicodedata.category(c)[0] in "LNM" else " " for c in plain).split()
    return " ".join(words) or plain
