"""Just after the end, thanks, goodnight and "who won?" need no wake phrase.

The listener's process unpickles a `Parting`, so this module imports little.
"""

from dataclasses import dataclass

from host.core.controls import Control
from host.core.names import is_first_name
from host.core.sound import Heard, Missed
from host.core.templates import Automaton, Books, Leeway, Option, Topic
from host.session.language import LearnedLayer
from host.session.language.sentence import words_of
from host.session.wording import keywords

THANKS, GOODNIGHT, RESULTS = "chat:thanks", Control.STOP.value, "standing:table:champions"
EXACTLY = {"thanks": THANKS, "goodnight": GOODNIGHT, "results": RESULTS}
REMARKS = (*EXACTLY.values(), Control.SCORES.value)


def parting_sentences(books: Books) -> Automaton:
    options = (Option(m, (("phrase", keywords[f"parting.{key}"]),)) for key, m in EXACTLY.items())
    topic = Topic("{phrase}", tuple(options))
    return Automaton(books, "<lead>* {clause} <tail>*", (topic,), (), Leeway())


@dataclass(frozen=True)
class Parting:
    """An understanding that also hears those remarks as if the host had been called."""

    usual: LearnedLayer
    asleep: bool  # The party is over, so no question is open.

    def read(
        self, token: int, text: str, *, woken: bool, doubt: float = 0.0
    ) -> Heard | Missed | None:
        read = None
        if woken or not self.asleep:
            read = self.usual.read(token, text, woken=woken, doubt=doubt)
        if woken or (isinstance(read, Heard) and read.sure):
            return read
        remark = self.usual.read(token, text, woken=True, doubt=doubt)
        if not (isinstance(remark, Heard) and remark.sure):
            return read
        wanted = REMARKS if self.asleep else (THANKS, RESULTS)
        to_a_guest = remark.meaning in (THANKS, GOODNIGHT) and is_first_name(words_of(text)[-1])
        return remark if remark.meaning in wanted and not to_a_guest else read

    def prepare(self) -> None:
        self.usual.prepare()
