"""Puts a deed into words, for the table or for the screen of the guest whose it is."""

from host.core.lines import Line, Phrasebook, Who, Word
from host.core.moves import Answer
from host.session.output.script import Script
from host.session.recall import Given

line = Phrasebook("host")


def retold(given: Given, script: Script) -> Line:
    """For the table. A choice that the host would never ask for aloud is never read out."""
    deed, ask = given.deed, given.ask
    if ask and (ask.secret or ask.call is None):
        key = "deed_secret" if ask.secret else "deed_unspoken"
        return line(key, deed.who) if deed.who else line("deed_unknown")
    if answer := ask and answer_told(given, Answer(ask, deed.choice), script):
        return line("deed_answer", answer=(answer,))
    named = line(f"deed_{deed.kind}", deed.who)
    is_nameless = deed.kind in ("arrival", "departure") and not deed.who
    return named if script.has(named) and not (deed.ask or is_nameless) else line("deed_unknown")


def retold_to_its_owner(given: Given, script: Script) -> Line:
    answer = given.ask and Answer(given.ask, given.deed.choice)
    return (answer and answer_told(given, answer, script, named=False)) or retold(given, script)


def answer_told(given: Given, answer: Answer, script: Script, *, named: bool = True) -> Line | None:
    """In the game's words, `said_KIND_CHOICE` or `said_KIND`, or else by the choice's label."""
    ask, chosen, who = answer.ask, answer.chosen, given.deed.who
    label = chosen.label or next(iter(chosen.phrases), "")
    words: dict[str, Word] = {"who": Who(who or ask.who), "label": label}
    words |= {"target": Who((ask.about.target,))} if ask.about else {}
    own = [f"said_{ask.kind}_{chosen.id}", *[f"said_{ask.kind}"] * bool(label)]
    plain = line("said_by" if who and named else "said", who, label=label) if label else None
    return next(filter(script.has, (Line(f"{given.book}.{key}", words) for key in own)), plain)
