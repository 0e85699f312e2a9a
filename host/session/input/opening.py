"""The start of a run: the greeting, and whether to carry on a saved party or begin another."""

from msgspec.structs import replace

from host.core.cards import within
from host.core.errors import UserError
from host.core.lines import Phrasebook
from host.core.prompts import Plan
from host.session.dialogue.questions import Questions
from host.session.moves.runner import Runner
from host.session.moves.saving import Saved
from host.session.parts import Parts

line = Phrasebook("host")


class Opening:
    def __init__(self, parts: Parts, runner: Runner, questions: Questions) -> None:
        self._parts, self._runner, self._questions = parts, runner, questions

    def greet(self, *, microphone: bool) -> None:
        warnings = (line("refusal", reason=text) for text in self._parts.options.warnings)
        strangers = microphone and self._parts.standings.last_table is None
        self._parts.announcer.say(line("greeting"), *warnings, *[line("how_to_fix")] * strangers)

    def begin(self, saved: Saved | None) -> None:
        """Raises UserError if the game that was asked for can't be played."""
        parts, options, history = self._parts, self._parts.options, self._parts.history
        if saved:
            parts.restore(saved.party, saved.steps)
            parts.seats.expect_back(history.table.reach.phones)
            parts.announcer.say(*[line("save_mended")] * saved.went_back)
        unfinished = bool(saved and history.table.players and not saved.party.closed)
        if unfinished and not within(history.rating, options.settings.max_rating):
            parts.announcer.say(line("saved_too_bold"))
            unfinished = False
        if options.resume and unfinished:
            self._check_it_was_asked_for()
            self._carry_on()
        elif unfinished and not history.over and not options.plan.table.players:
            self._questions.offer_to_resume(self._carry_on, self._start_afresh)
        else:
            parts.announcer.say(*[line("nothing_saved")] * options.resume)
            self._start_afresh()

    def _check_it_was_asked_for(self) -> None:
        plan, history = self._parts.options.plan, self._parts.history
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
        parts = self._parts
        abandoned = parts.history.under_way  # A game that nobody played displaces no other.
        seniority, plan = parts.seats.seniority, self._with_teams(parts.options.plan)
        self._runner.new_party(plan)
        if not plan.table.players:
            parts.seats.keep_seniority(seniority)
        if abandoned and (copy := parts.ports.journal.keep_copy()):
            parts.ports.hint(parts.announcer.script.text(line("previous_kept", file=str(copy))))

    def _with_teams(self, plan: Plan) -> Plan:
        """Given a game and players, there is no lobby to pair them up and tell them."""
        spec = self._parts.history.games.spec(plan.game or "")
        if not (spec and spec.in_pairs and plan.table.players):
            return plan
        table = plan.table.in_teams()
        if len(table.teams) > 1:
            teams = tuple(line("team", team) for team in table.teams)
            self._parts.announcer.say(line("line_up", title=spec.title, teams=teams), kind="news")
        return replace(plan, table=table)

    def _carry_on(self) -> None:
        announcer = self._parts.announcer
        announcer.say(line("carrying_on"), self._runner.scores())
        if minutes := self._parts.time_limit.minutes_left:
            announcer.say(line("limit_left", minutes=minutes))
        announcer.count_as_read()
        announcer.recap()
        announcer.say(*[line("still_paused")] * self._parts.modes.paused)
