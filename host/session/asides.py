"""The controls that need a question or two of their own."""

from collections.abc import Callable

from host.core.cards import Card
from host.core.controls import CONTROL_PHRASES, Control
from host.core.errors import Refused
from host.core.lines import Phrasebook
from host.core.moves import Answer, Joined, Left, Withdrawn
from host.core.phrases import NO, YES
from host.core.prompts import NO_NAME, YES_OR_NO, Ask, Choice, player_choice
from host.core.table import Player
from host.session.stage import Aside, Stage

line = Phrasebook("host")

NEVER_MIND = Choice("never-mind", "Never mind", ("never mind", "cancel"))
BOTH = Choice("both", "Both", ("both", "both of them"))
NO_OR_YES = YES_OR_NO[::-1]  # Where no is the answer that moves things on.


def ask(
    stage: Stage,
    kind: str,
    choices: tuple[Choice, ...],
    then: Callable[[Answer], None],
    vacating: str = "",
    otherwise: Callable[[], None] | None = None,
    **words: str,
) -> None:
    def unless_cancelled(answer: Answer) -> None:
        if answer.choice == NEVER_MIND.id:
            stage.say(line("as_you_were"))
        else:
            then(answer)

    question = Ask(
        key=f"aside:{kind}",
        kind=kind,
        who=stage.table.names,
        text=line(f"ask_{kind}", None, **words),
        choices=choices,
        call=(line(f"call_{kind}", None, **words),),
        takes_name=NO_NAME in choices,
    )
    stage.aside = Aside(question, unless_cancelled, kind != "resume", vacating, otherwise)


def offer_to_resume(stage: Stage, then: Callable[[Answer], None]) -> None:
    yes = Choice("yes", "Carry on", (*YES, *CONTROL_PHRASES[Control.RESUME]))
    no = Choice("no", "New game", (*NO, "new game"))
    what = "setting up" if stage.evening.in_lobby else stage.evening.game.title
    ask(stage, "resume", (yes, no), then, title=what)


def confirm_stop(stage: Stage) -> None:
    def stop(answer: Answer) -> None:
        if answer.choice == "yes":
            stage.end_party()
        else:
            stage.say(line("as_you_were"))

    ask(stage, "stop", YES_OR_NO, stop)


def ban(stage: Stage) -> None:
    bannable = stage.prompt.bannable

    def banish(*cards: Card) -> None:
        stage.say(line("banned"))
        stage.evening.mark(banned=cards)
        for card in cards:
            stage.ports.memory.ban(card)
            stage.play(Withdrawn(card))
        if set(cards) & set(stage.prompt.cards):
            stage.say(line("ban_waits"))

    def chosen(answer: Answer) -> None:
        banish(*(card for choice, card in bannable if answer.choice in (choice.id, BOTH.id)))

    choices = tuple(choice for choice, _ in bannable)
    if len(bannable) > 1:
        both = (BOTH,) if len(bannable) == 2 else ()
        options = ", or ".join(choice.phrases[0] for choice in choices)
        ask(stage, "ban", (*choices, *both, NEVER_MIND), chosen, options=options)
    elif bannable:
        banish(bannable[0][1])
    else:
        stage.say(line("no_card"))


def welcome(stage: Stage) -> None:
    def seat(answer: Answer) -> None:
        player = answer.newcomer or stage.table.newcomer()
        stage.play(Joined(player), undoable=True)
        _introduce(stage, player)
        ask(stage, "another", NO_OR_YES, another)

    def another(answer: Answer) -> None:
        if answer.choice == "yes":
            welcome(stage)

    try:
        stage.table.newcomer()
    except Refused as refusal:
        stage.say(line("refusal", reason=str(refusal)))
    else:
        ask(stage, "newcomer", (NO_NAME, NEVER_MIND), seat)


def see_off(stage: Stage) -> None:
    def named(leaver: Answer) -> None:
        name = leaver.choice

        def go(successor: Player | None = None) -> None:
            if stage.table.find(name):
                stage.say(line("farewell", [name]))
                stage.play(Left(name, successor), undoable=True)

        def succeed(answer: Answer) -> None:
            successor = answer.newcomer or stage.table.without(name).newcomer()
            go(successor)
            _introduce(stage, successor)

        def replaced(answer: Answer) -> None:
            if answer.choice == "yes":
                ask(stage, "newcomer", (NO_NAME, NEVER_MIND), succeed, name, otherwise=go)
            else:
                go()

        if stage.evening.in_lobby or stage.prompt.winners is not None or stage.prompt.reserves:
            go()
        else:
            ask(stage, "successor", NO_OR_YES, replaced, otherwise=go)

    players = tuple(player_choice(stage.table, (name,)) for name in stage.table.names)
    ask(stage, "leaver", (*players, NEVER_MIND), named)


def _introduce(stage: Stage, player: Player) -> None:
    if stage.reach.microphone:
        stage.say(line("your_alias", [player.name], alias=player.alias))
