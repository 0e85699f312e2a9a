"""Puts the host's own questions, which every game gets for free."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from host.core.controls import CONTROL_PHRASES, Control
from host.core.lines import Word
from host.core.moves import Answer, TieBreak
from host.core.phrases import NO, YES
from host.core.prompts import NEVER_MIND, YES_OR_NO, Ask, Choice
from host.core.table import Table
from host.session.moves.runner import Parties, Runner
from host.session.output.announcer import Announcer
from host.session.output.retelling import as_list
from host.session.state import History, HostQuestion, Mode, Modes
from host.session.wording import keywords, label, line

AGAIN = Choice("again", label("choice_again"), keywords["again"])
TIE_BREAK = Choice("tie-break", label("choice_tie_break"), keywords["tie_break"])
GOODNIGHT = Choice("goodnight", label("choice_goodnight"), keywords["goodnight"], confirm=True)
CARRY_ON = Choice("yes", label("choice_carry_on"), (*YES, *CONTROL_PHRASES[Control.RESUME]))
NEW_GAME = Choice("no", label("choice_new_game"), (*NO, *keywords["new_game"]), confirm=True)


@dataclass
class Questions:
    """A question of some KIND is shown as the line `ask_KIND`, and said as `call_KIND`."""

    _history: History
    _modes: Modes
    _announcer: Announcer

    def put(
        self,
        kind: str,
        choices: tuple[Choice, ...],
        then: Callable[[Answer], None],
        vacating: str = "",
        otherwise: Callable[[], None] | None = None,
        /,
        **words: Word,
    ) -> None:
        def unless_cancelled(answer: Answer) -> None:
            if answer.choice == NEVER_MIND.id and not answer.newcomer:
                self._announcer.say(line("as_you_were"))
            else:
                then(answer)

        ask = self._ask(kind, choices, kind, words)
        self._modes.put(HostQuestion(ask, unless_cancelled, Mode.ASIDE, vacating, otherwise))

    def confirm(
        self, kind: str, then: Callable[[], None], wording: str = "", /, **words: Word
    ) -> None:
        """Asks before something is thrown away. A `wording` stands in for the kind's own lines."""

        def answered(answer: Answer) -> None:
            then() if answer.choice == "yes" else self._announcer.say(line("as_you_were"))

        self._modes.put(HostQuestion(self._ask(kind, YES_OR_NO, wording or kind, words), answered))

    def offer_to_resume(self, carry_on: Callable[[], None], afresh: Callable[[], None]) -> None:
        def answered(answer: Answer) -> None:
            carry_on() if answer.choice == CARRY_ON.id else afresh()

        what = label("setting_up") if self._history.in_lobby else self._history.game.title
        ask = self._ask("resume", (CARRY_ON, NEW_GAME), "resume", {"title": what})
        self._modes.put(HostQuestion(ask, answered, Mode.OFFERING))

    def _ask(
        self, kind: str, choices: tuple[Choice, ...], wording: str, words: dict[str, Word]
    ) -> Ask:
        return Ask(
            key=f"aside:{kind}:{self._modes.asks_made}",
            kind=kind,
            who=self._history.table.names,
            text=line(f"ask_{wording}", None, **words),
            choices=choices,
            call=(line(f"call_{wording}", None, **words),),
            takes_name=kind in ("newcomer", "new-name"),
        )


@dataclass
class Rematch:
    """Keeps "again?" open for as long as the game is over."""

    _history: History
    _modes: Modes
    _runner: Runner
    _parties: Parties
    _only_one_game: bool
    _offered_to: tuple[int, Table] | None = None

    def follow(self) -> None:
        history, modes = self._history, self._modes
        if not history.over or self._only_one_game or modes.goodnight_is_due:
            self._offered_to = None
            modes.offer_rematch(None)
        elif self._offered_to != (history.step.number, history.table):
            self._offered_to = history.step.number, history.table
            modes.offer_rematch(HostQuestion(self._ask(), self._answered, Mode.OVER))

    def _ask(self) -> Ask:
        history = self._history
        others = [
            Choice(game.name, game.title, (*game.phrases, *keywords["other_game"]), like="game")
            for game in history.games.offered.values()
            if game is not history.game and len(history.table.players) >= game.min_players
        ]
        titles = as_list(other.label for other in others)
        call = line("call_again_or", others=titles) if others else line("call_again")
        choices = (AGAIN, *others, GOODNIGHT)
        if history.kit_game and history.kit_game.apply(history.state, TieBreak()):
            # "Yes" has always meant a rematch here, so this is not put as a yes-or-no question.
            call, choices = line("call_tie_break"), (AGAIN, TIE_BREAK, *others, GOODNIGHT)
        return Ask("again", "again", history.table.names, line("again"), choices, call=(call,))

    def _answered(self, answer: Answer) -> None:
        if answer.choice == GOODNIGHT.id:
            self._parties.end()
        elif answer.choice == TIE_BREAK.id:
            self._runner.play(TieBreak(), undoable=True)
        elif answer.choice == AGAIN.id:
            self._runner.reopen(self._history.plan_to_replay)
        else:  # The lobby asks the way, and the rating if nobody ever chose one.
            plan, rating = self._history.plan_to_replay, self._history.step.plan.rating
            self._runner.reopen(
                replace(plan, game=answer.choice, way=None, length=None, rating=rating)
            )
