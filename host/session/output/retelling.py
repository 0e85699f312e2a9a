"""Puts deeds and choices into words, for the table or for one guest's screen."""

from collections.abc import Iterable

from host.core.lines import Line, Lines, Who, Word
from host.core.moves import Answer
from host.core.prompts import Ask
from host.session.output.script import Script
from host.session.state.steps import PastDeed
from host.session.wording import line


def retold(past: PastDeed, script: Script) -> Line:
    """Tells the table of a deed. A choice that is never asked for aloud is never read out."""
    deed, ask = past.deed, past.ask
    if ask and (ask.secret or ask.call is None):
        key = "deed_secret" if ask.secret else "deed_unspoken"
        return line(key, deed.who) if deed.who else line("deed_unknown")
    if answer := ask and answer_told(past, Answer(ask, deed.choice), script):
        return line("deed_answer", answer=(answer,))
    named = line(f"deed_{deed.kind}", deed.who)
    is_nameless = deed.kind in ("arrival", "departure") and not deed.who
    return named if script.has(named) and not (deed.ask or is_nameless) else line("deed_unknown")


def retold_to_its_owner(past: PastDeed, script: Script) -> Line:
    answer = past.ask and Answer(past.ask, past.deed.choice)
    return (answer and answer_told(past, answer, script, named=False)) or retold(past, script)


def answer_told(
    past: PastDeed, answer: Answer, script: Script, *, named: bool = True
) -> Line | None:
    """Uses the game's `said_KIND_CHOICE` or `said_KIND` line, or else the choice's label."""
    ask, chosen, who = answer.ask, answer.chosen, past.deed.who
    label = chosen.label or next(iter(chosen.phrases), "")
    words: dict[str, Word] = {"who": Who(who or ask.who), "label": label}
    words |= {"target": Who((ask.about.target,))} if ask.about else {}
    own = [f"said_{ask.kind}_{chosen.id}", *[f"said_{ask.kind}"] * bool(label)]
    plain = line("said_by" if who and named else "said", who, label=label) if label else None
    return next(filter(script.has, (Line(f"{past.book}.{key}", words) for key in own)), plain)


def options_at(ask: Ask | None) -> Lines:
    """Says what can be said to a question."""
    if ask is None:
        return ()
    return (ask.hint or line("options", options=as_list(taught_phrases(ask))),)


def taught_phrases(ask: Ask) -> list[str]:
    return [choice.phrases[0] for choice in ask.choices if choice.taught and choice.phrases]


def as_list(items: Iterable[str]) -> Lines:
    """Makes plain words into lines, which a wording can then join with "and" or "or"."""
    return tuple(line("option", words=item) for item in items)
