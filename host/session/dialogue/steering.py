"""The standing asks: the game's, those that change the game, and the host's own."""

from dataclasses import dataclass
from functools import partial
from itertools import groupby

from msgspec.structs import replace

from host.core.cards import rating_name
from host.core.controls import Control
from host.core.errands import Errand
from host.core.lines import Line, Who
from host.core.moves import Answer, Signal
from host.core.prompts import Ask, Choice, Plan
from host.core.table import Table
from host.session.dialogue.cards import WHOSE_CARDS, CardChanges
from host.session.dialogue.lengths import PACES
from host.session.dialogue.meanings import PLAIN, Wish
from host.session.dialogue.questions import Questions
from host.session.dialogue.seating import Seating, asks_about_people
from host.session.moves.runner import Runner
from host.session.output.announcer import Announcer
from host.session.output.script import Script
from host.session.state import History, Mode, Modes
from host.session.state.steps import Step
from host.session.wording import line

FEWEST_FOR_TEAMS = 4
HOST_IS_ASKING = (Mode.ASIDE, Mode.OFFERING)
# The host's own standing requests. `controls.py` says what each does.
REQUESTS = (
    *("wait", "places", "champions", "restart", "forget", "options", "who", "volume", "less-time"),
    *("round", "duration", "length", "deadline", "no-deadline", *PACES, "music-off", "music-on"),
    *(errand.value for errand in Errand if errand is not Errand.SHUT_DOWN),
)
TABLE = Ask(
    "table", "table", (), line("ask_table"), tuple(Choice(r, "") for r in REQUESTS), True, call=()
)


@dataclass
class Steering:
    _history: History
    _modes: Modes
    _script: Script
    _announcer: Announcer
    _runner: Runner
    _questions: Questions
    _seating: Seating
    _cards: CardChanges
    _changes: tuple[Ask, ...] = ()  # The lobby's asks that change this game.
    _about_people: tuple[Ask, ...] = ()
    _made_for: Plan | Table | None = None
    _made_at: Step | None = None

    @property
    def asks(self) -> tuple[Ask, ...]:
        if self._modes.mode in HOST_IS_ASKING:
            return (TABLE,)
        self._make_asks()
        standing = self._history.standing
        return (*standing, *self._changes, self._cards.whose_cards, *self._about_people, TABLE)

    def answer(self, *answers: Answer, wish: Wish = PLAIN) -> None:
        """Changes that were asked for in one breath are made together."""
        for is_change, run in groupby(answers, self._is_change):
            if is_change:
                self._change(list(run))
            else:
                for answer in run:
                    self._answer(answer, wish)

    def choose_partners(self, by: str | None) -> None:
        history, spec = self._history, self._history.spec
        if history.in_lobby:
            if not self._runner.play(Signal(Control.TEAMS), undoable=True):
                self._announcer.say(line("teams_later"))
        elif spec and spec.in_pairs and len(history.table.players) >= FEWEST_FOR_TEAMS:
            self._start_over(replace(history.plan_to_replay, pairing=True), line("wish_teams"), by)
        else:
            self._announcer.reply(line("no_teams"))

    def restart(self) -> None:
        if self._history.in_lobby or self._modes.mode in HOST_IS_ASKING:
            self._announcer.call_again()
        else:
            self._start_over(self._history.plan_to_replay)

    def _is_change(self, answer: Answer) -> bool:
        self._make_asks()
        return not answer.chosen.reply and any(answer.ask is ask for ask in self._changes)

    def _answer(self, answer: Answer, wish: Wish) -> None:
        if answer.chosen.reply:
            self._runner.answer(answer)
        elif answer.ask.key == WHOSE_CARDS:
            self._cards.choose_whose(answer)
        elif answer.ask.key == "leaver":
            self._seating.see_off(answer.choice)
        elif answer.ask.key == "rename":
            self._seating.put_a_name_right(answer.choice, wish.newcomer("rename"))
        elif self._modes.paused:
            self._announcer.say(line("still_paused"))
        else:
            self._runner.answer(answer)

    def _change(self, answers: list[Answer]) -> None:
        history = self._history
        plan = current = history.plan_to_replay
        if any(answer.ask.kind == "game" for answer in answers):
            plan = replace(plan, rating=history.step.plan.rating)
        for answer in answers:
            plan = history.games.lobby.changed(plan, answer)
        cards_alone = replace(
            plan, rating=current.rating, wanted_rating=None, children=current.children
        )
        if cards_alone == current != plan and history.under_way and history.kit_game:
            self._cards.change_audience(plan)
            return
        if plan.children != current.children and not history.under_way:
            self._announcer.reply(Line(f"lobby.{'with' if plan.children else 'without'}_children"))
        self._start_over(plan, self._wish(answers[0]), answers[0].by)

    def _start_over(self, plan: Plan, wish: Line | None = None, by: str | None = None) -> None:
        """Nobody else has heard what was tapped on a phone, so the question says."""
        reopen = partial(self._runner.reopen, plan)
        if not self._history.under_way:
            reopen()
        elif wish and by:
            self._questions.confirm(
                "restart", reopen, "restart_for", asker=Who((by,)), wish=(wish,)
            )
        else:
            self._questions.confirm("restart", reopen)

    def _make_asks(self) -> None:
        """A full table has hundreds of choices here, and few moves change any, so they are kept."""
        history = self._history
        if self._made_at is not history.step:
            basis = history.table if history.in_lobby else history.plan_to_replay
            if basis != self._made_for:
                lobby = history.games.lobby
                self._changes = lobby.changes(basis) if isinstance(basis, Plan) else ()
                self._about_people = asks_about_people(history.table)
            self._made_for, self._made_at = basis, history.step

    def _wish(self, answer: Answer) -> Line:
        """What an answer to one of the lobby's changes asks for."""
        match answer.ask.kind:
            case "partner":
                return line("wish_partner", [answer.choice])
            case "pair" | "shuffle":
                return line("wish_teams")
            case "game":
                return line("wish_game", title=answer.chosen.label)
            case "rating":
                return line("wish_rating", choice=rating_name(answer.choice))
        way = self._script.known(self._history.own_line(f"keyword_{answer.choice}"))
        return line(f"wish_{answer.ask.kind}", choice=way or answer.choice)
