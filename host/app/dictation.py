"""Says a password or an address so that a guest can type it."""

import string
import unicodedata

from host.app.wording import label

GROUP = 4  # Characters between pauses.


def dictate_password(password: str) -> str:
    said = [_character(each) for each in password]
    spelt = ". ".join(", ".join(said[at : at + GROUP]) for at in range(0, len(said), GROUP))
    kind = "password_digits" if password.isdigit() else "password_mixed"
    return label(kind, count=len(password), spelt=spelt)


def dictate_address(address: str, code: str) -> str:
    spelt = address.replace(".", label("dot")).replace(":", label("colon"))
    return label("address", address=spelt, code=" ".join(code))


def _character(character: str) -> str:
    if character not in string.ascii_letters:
        return character if character.isdigit() else unicodedata.name(character, "").lower()
    word = label("alphabet").split()[string.ascii_lowercase.index(character.lower())]
    letter = label("letter", letter=character.upper(), word=word)
    return label("capital", letter=letter) if character.isupper() else letter
