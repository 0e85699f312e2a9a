"""The session's own words, from the `party` folder of the host's language."""

from host.core.data_files import LANGUAGE
from host.core.lines import Phrasebook
from host.core.phrases import Keywords
from host.core.wording import Labels

FOLDER = LANGUAGE / "party"
line, label, keywords = Phrasebook("host"), Labels(FOLDER), Keywords(FOLDER)


def spelt_invitation(address: str, code: str) -> dict[str, str]:
    """An address and a room code, written so that a guest who hears them can type them."""
    spelt = address.replace(".", label("dot")).replace(":", label("colon"))
    return {"address": spelt, "code": " ".join(code)}
