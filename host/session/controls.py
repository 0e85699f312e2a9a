"""What each control does, whether it was said, typed or tapped."""

from host.core.controls import SKIP_THE_CARD, Control
from host.core.lines import Line, Phrasebook
from host.core.moves import Answer, Nudged, Signal
from host.core.prompts import Ask
from host.session import asides
from host.session.stage import Stage

line = Phrasebook("host")

MOVES_THE_GAME = (Control.SKIP, Control.NEXT, Control.NEVER_AGAIN)


def obey(stage: Stage, control: Control, *, phrase: str = "", cut_short: bool = False) -> None:
    """`cut_short`: the host was speaking until the wake phrase that led to this control."""
    speaking = cut_short or not stage.narration.idle
    if control not in (Control.LOUDER, Control.QUIETER, Control.MORE_TIME):
        stage.interrupt()
    if control in (Control.NEXT, Control.SKIP, Control.UNDO):
        stage.forget_news()
    if control == Control.NEXT and speaking and not stage.party.paused:
        stage.count_as_read()
        if stage.spoken and not stage.spoken[1].optional:
            stage.call_with()
    elif stage.aside and stage.aside.lapses and control in (*MOVES_THE_GAME, Control.UNDO):
        stage.aside = None
        stage.say(line("as_you_were"))
    elif stage.party.paused and control in MOVES_THE_GAME:
        stage.say(line("still_paused"))
    elif phrase == SKIP_THE_CARD:
        _skip_card(stage)
    else:
        ACTIONS.get(control, _help)(stage)


def options_line(ask: Ask) -> Line:
    taught = (choice.phrases[0] for choice in ask.choices if choice.taught and choice.phrases)
    return ask.hint or line("options", options=tuple(line("option", words=t) for t in taught))


def say_scores(stage: Stage) -> None:
    ranked = sorted(stage.prompt.scores, key=lambda score: -score.points)
    scores = tuple(line("score", score.who, points=score.points) for score in ranked)
    playing = scores and not stage.evening.in_lobby
    stage.say(line("scores", scores=scores) if playing else line("no_scores"))


def _pause(stage: Stage) -> None:
    stage.party.paused = stage.unsaved = True
    if stage.aside and stage.aside.lapses:
        stage.aside = None
    stage.say(line("paused" if stage.reach.voice else "paused_silently"))


def _resume(stage: Stage) -> None:
    stage.party.paused, stage.unsaved = False, True
    if stage.aside and stage.aside.ask.kind == "resume":
        stage.answer(Answer(stage.aside.ask, "yes"))
    else:
        stage.say(line("resumed"))


def _repeat(stage: Stage) -> None:
    if stage.party.paused:
        stage.say(line("still_paused"))
    elif stage.aside:
        stage.call_again()
    else:
        stage.recap()


def _undo(stage: Stage) -> None:
    undone = stage.evening.undo()
    if undone is None:
        stage.say(line("nothing_to_undo"))
        return
    if undone.banned:
        stage.ports.memory.forget("banned", [card.id for card in undone.banned])
    if undone.extended:
        stage.clocks.extend(-1)
    stage.party.ask_numbers = {}
    stage.unsaved, stage.closing = True, False
    stage.say(line("undone"))


def _skip(stage: Stage) -> None:
    if not stage.aside and stage.play(Signal(Control.SKIP), undoable=True):
        return
    if stage.prompt.skippable and stage.prompt.waiting_for and not stage.aside:
        stage.say(line("waiting_for", stage.prompt.waiting_for), line("skip_again"))
        stage.play(Nudged())
    else:
        stage.say(line("nothing_to_skip"))


def _skip_card(stage: Stage) -> None:
    if stage.aside or not stage.play(Signal(Control.SKIP, card_only=True), undoable=True):
        stage.say(line("nothing_to_skip"))


def _next(stage: Stage) -> None:
    if not stage.aside and stage.play(Signal(Control.NEXT), undoable=True):
        return
    # The table is tired of waiting for a device, so the host calls that seat by voice.
    missing = frozenset(stage.prompt.waiting_for)
    if stage.reach.voice and not stage.spoken and missing:
        stage.benched |= missing
    else:
        stage.say(line("nothing_next"))


def _more_time(stage: Stage) -> None:
    if not stage.play(Signal(Control.MORE_TIME), undoable=True):
        added = round(stage.clocks.extend())
        if added:
            stage.evening.mark(extended=True)
        stage.unsaved = True
        stage.say(line("more_time", seconds=added) if added else line("no_clock"))


def _time_left(stage: Stage) -> None:
    left = stage.clocks.seconds_left(stage.now)
    if left is None:
        stage.say(line("no_clock"))
    else:
        stage.say(line("time_left", seconds=round(left) if left < 60 else 10 * round(left / 10)))


def _help(stage: Stage) -> None:
    if stage.party.paused:
        stage.say(line("still_paused"))
    elif stage.in_conversation:
        stage.say(line("help_in_conversation"))
    if stage.spoken:
        stage.say(options_line(stage.spoken[1]))
    stage.say(line("help"))


def _louder(stage: Stage) -> None:
    if stage.ports.speech:
        stage.ports.speech.louder()
    stage.say(line("volume"))


def _quieter(stage: Stage) -> None:
    if stage.ports.speech:
        stage.ports.speech.quieter()
    stage.say(line("volume"))


def _room_code(stage: Stage) -> None:
    if stage.ports.invitation is None:
        stage.say(line("no_phones"))
        return
    address, code = stage.ports.invitation()
    spelt = address.replace(".", " dot ").replace(":", ", colon, ")
    stage.say(line("invitation", address=spelt, code=" ".join(code)))


def _brief(stage: Stage) -> None:
    stage.party.brief = stage.unsaved = True
    stage.say(line("brief"))


ACTIONS = {
    Control.REPEAT: _repeat,
    Control.PAUSE: _pause,
    Control.RESUME: _resume,
    Control.UNDO: _undo,
    Control.SCORES: say_scores,
    Control.NEXT: _next,
    Control.MORE_TIME: _more_time,
    Control.SKIP: _skip,
    Control.NEVER_AGAIN: asides.ban,
    Control.HELP: _help,
    Control.LOUDER: _louder,
    Control.QUIETER: _quieter,
    Control.NEW_PLAYER: asides.welcome,
    Control.LEAVE: asides.see_off,
    Control.STOP: asides.confirm_stop,
    Control.TIME_LEFT: _time_left,
    Control.ROOM_CODE: _room_code,
    Control.BRIEF: _brief,
    Control.SKIP_CARD: _skip_card,
}
