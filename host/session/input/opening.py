"""The start of a run: whether to carry on a saved party, offer to, or begin another."""

from dataclasses import dataclass

from msgspec.structs import replace

from host.core.cards import within
from host.core.errors import UserError
from host.core.prompts import Plan
from host.session.dialogue.enquiries import Enquiries
from host.session.dialogue.questions import Questions
from host.session.moves.runner import Parties
from host.session.moves.saving import Saved, Saver
from host.session.options import Options
from host.session.output.announcer import Announcer
from host.session.state import History, Seats
from host.session.wording import line


@dataclass
class Opening:
    _history: History
    _seats: Seats
    _announcer: Announcer
    _saver: Saver
    _parties: Parties
    _questions: Questions
    _enquiries: Enquiries
    _options: Options

    def begin(self, saved: Saved | None) -> None:
        """Raises UserError if the game that was asked for can't be played."""
        options, history = self._options, self._history
        if saved:
            self._saver.restore(saved.party, saved.steps)
            self._seats.expect_phones_back()
            if saved.went_back:
                self._announcer.say(line("save_mended"))
        unfinished = saved and history.table.players and not saved.party.closed
        if unfinished and not within(history.rating, options.settings.max_rating):
            self._announcer.say(line("saved_too_bold"))
            unfinished = False
        if options.resume and unfinished:
            self._check_it_was_asked_for()
            self._enquiries.catch_up()
        elif unfinished and not history.over and not options.plan.table.players:
            self._questions.offer_to_resume(self._enquiries.catch_up, self._start_afresh)
        else:
            if options.resume:
                self._announcer.say(line("nothing_saved"))
            self._start_afresh()

    def _check_it_was_asked_for(self) -> None:
        plan, history = self._options.plan, self._history
        if plan.game and history.spec and plan.game != history.spec.name:
            raise UserError(
                f"The saved game is {history.step.game}, not {plan.game}. "
                "Leave out the game's name to carry it on, or --resume to start afresh."
            )
        if not within(history.rating, plan.rating or history.rating):
            raise UserError(
                f"The saved game is rated {history.rating}, which is above --rating. "
                "Leave out --rating to carry it on, or --resume to start afresh."
            )

    def _start_afresh(self) -> None:
        abandoned = self._history.under_way  # A game that nobody played displaces no other.
        seniority, plan = self._seats.seniority, self._with_teams(self._options.plan)
        self._parties.begin(plan)
        if not plan.table.players:  # The last party's phones rejoin in any order.
            self._seats.seniority = seniority
        if abandoned:
            self._saver.keep_copy()

    def _with_teams(self, plan: Plan) -> Plan:
        """Given a game and players, there is no lobby to pair them up and tell them."""
        spec = self._history.games.spec(plan.game or "")
        if not (spec and spec.in_pairs and plan.table.players):
            return plan
        table = plan.table.in_teams()
        if len(table.teams) > 1:
            teams = tuple(line("team", team) for team in table.teams)
            self._announcer.say(line("line_up", title=spec.title, teams=teams), kind="news")
        return replace(plan, table=table)
