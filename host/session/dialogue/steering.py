"""The standing asks: the game's, those that change the game, and the host's own."""

from functools import partial
from itertools import groupby

from msgspec.structs import replace

from host.core.lines import Line, Lines, Phrasebook, Who
from host.core.moves import Answer
from host.core.prompts import Ask, Choice, Plan, player_choice
from host.core.storage import forget_authors
from host.core.table import Table
from host.core.views import Score
from host.session.dialogue import errands, lengths
from host.session.dialogue.cards import WHOSE_CARDS, OwnCards
from host.session.dialogue.meanings import PLAIN, Wish
from host.session.dialogue.questions import Questions
from host.session.moves.runner import Runner
from host.session.parts import Parts
from host.session.state.modes import Mode
from host.session.state.steps import Step

line = Phrasebook("host")

HANG_ON_SECONDS = 60
PLACES_TOLD = 3
REQUESTS = (
    *("wait", "places", "champions", "restart", "forget", "options", "who", "volume", "less-time"),
    *lengths.REQUESTS,
    *errands.REQUESTS,
)
HOSTS_OWN = (Mode.ASIDE, Mode.OFFERING)
SOMEONE = Choice("someone", "")
TABLE = Ask(
    "table",
    "table",
    (),
    line("ask_table"),
    tuple(Choice(name, "") for name in REQUESTS),
    optional=True,
    call=(),
)


class Steering:
    def __init__(self, parts: Parts, runner: Runner, questions: Questions) -> None:
        self._parts, self._runner, self._questions = parts, runner, questions
        self._history = parts.history
        self._made: tuple[Plan | Table | None, tuple[Ask, ...], tuple[Ask, ...]] = None, (), ()
        self._made_at: Step | None = None
        self._own_cards = OwnCards(parts, runner)

    @property
    def asks(self) -> tuple[Ask, ...]:
        if self._parts.modes.mode in HOSTS_OWN:
            return (TABLE,)
        changes, people = self._own_asks()
        return (*self._history.standing, *changes, self._own_cards.ask, *people, TABLE)

    def answer(self, *answers: Answer, wish: Wish = PLAIN) -> None:
        """Changes that were asked for in one breath are made together."""
        for is_change, run in groupby(answers, self._is_change):
            if is_change:
                self._change(list(run))
            else:
                for answer in run:
                    self._answer(answer, wish)

    def choose_partners(self, by: str | None = None) -> None:
        spec = self._history.spec
        if spec and spec.in_pairs and len(self._history.table.players) > 3:
            self._start_over(replace(self._questions.plan(), pairing=True), line("wish_teams"), by)
        else:
            self._runner.reply(line("no_teams"))

    def options(self) -> Lines:
        """What can be said to the open question."""
        ask = self._parts.modes.spoken
        if ask is None:
            return ()
        taught = (choice.phrases[0] for choice in ask.choices if choice.taught and choice.phrases)
        return (
            ask.hint or line("options", options=tuple(line("option", words=t) for t in taught)),
        )

    def _is_change(self, answer: Answer) -> bool:
        return not answer.chosen.reply and any(answer.ask is ask for ask in self._own_asks()[0])

    def _answer(self, answer: Answer, wish: Wish) -> None:
        if answer.ask is TABLE:
            self.for_the_table(answer.choice)
        elif answer.ask.key == WHOSE_CARDS and not answer.chosen.reply:
            self._own_cards.choose(answer)
        elif answer.ask.key == "leaver":
            self._questions.see_off(answer.choice)
        elif answer.ask.key == "rename":
            self._put_a_name_right(answer.choice, wish.newcomer("rename"))
        elif self._parts.modes.paused and not answer.chosen.reply:
            self._parts.announcer.say(line("still_paused"))
        else:
            self._runner.answer(answer)

    def _change(self, answers: list[Answer]) -> None:
        plan = self._questions.plan()
        if any(answer.ask.kind == "game" for answer in answers):
            plan = replace(plan, rating=self._history.step.plan.rating)
        for answer in answers:
            plan = self._history.games.lobby.changed(plan, answer)
        current = self._questions.plan()
        cards_alone = replace(
            plan, rating=current.rating, wanted_rating=None, children=current.children
        )
        if cards_alone == current != plan and self._history.under_way and self._history.kit_game:
            self._change_audience(plan)
        else:
            if plan.children != current.children and not self._history.under_way:
                self._runner.reply(Line(f"lobby.{'with' if plan.children else 'without'}_children"))
            self._start_over(plan, _wish(answers[0]), answers[0].by)

    def _change_audience(self, plan: Plan) -> None:
        """Anyone may ask for milder cards, but bolder ones need everyone's yes."""
        if bolder := plan.wanted_rating:
            agreed = replace(plan, rating=bolder)
            change = partial(self._own_cards.change_audience, agreed)
            audience = (line(f"audience_{bolder}"),)
            self._questions.confirm("confirm_rating", change, rating=bolder, audience=audience)
        else:
            self._own_cards.change_audience(plan)

    def _start_over(self, plan: Plan, wish: Line | None = None, by: str | None = None) -> None:
        """Nobody else has heard what was tapped on a phone, so the question says."""
        reopen = partial(self._runner.reopen, plan)
        if not self._history.under_way:
            reopen()
        elif wish and by:
            self._questions.confirm(
                "restart", reopen, wording="restart_for", asker=Who((by,)), wish=(wish,)
            )
        else:
            self._questions.confirm("restart", reopen)

    def _put_a_name_right(self, name: str, new_name: str | None) -> None:
        deed = self._history.step.deed
        if name != SOMEONE.id:
            self._questions.rename(name, new_name)
        elif deed and deed.kind == "arrival" and self._history.table.find(deed.who[0]):
            self._questions.rename(deed.who[0], new_name)  # The host has just said it back.
        else:
            self._questions.whose_name(new_name)

    def for_the_table(self, request: str) -> None:
        parts, prompt = self._parts, self._history.prompt
        match request:
            case "wait":
                parts.modes.wait(HANG_ON_SECONDS, parts.now)
                parts.announcer.count_as_read()
                self._runner.reply(line("take_your_time"))
                parts.announcer.count_as_called()
            case "places" if prompt.rounds_scored:
                self._runner.reply(line("places", places=_places(prompt.scores)))
            case "places":
                self._runner.reply(line("no_scores"))
            case "who":
                names = self._history.table.names
                self._runner.reply(line("who_plays", names) if names else line("nobody_yet"))
            case "restart" if self._history.in_lobby or parts.modes.mode in HOSTS_OWN:
                parts.announcer.call_again()
            case "restart":
                self._start_over(self._questions.plan())
            case "forget":
                self._questions.confirm("forget", self._forget)
            case "options":
                self._runner.reply(*self.options() or (line("help"),))
                parts.announcer.call_with()

    def _forget(self) -> None:
        parts, history = self._parts, self._history
        parts.standings.forget()
        forget_authors(parts.ports.memory)
        parts.announcer.say(line("forgotten"))
        if (offer := history.prompt.spoken) and offer.kind == "regulars":
            self._runner.play(Answer(offer, "no"))
        history.forget_before(lambda step: getattr(step.state, "regulars", None) is not None)

    def _own_asks(self) -> tuple[tuple[Ask, ...], tuple[Ask, ...]]:
        """The lobby's changes to this game, and the asks about people."""
        history = self._history
        if self._made_at is not history.step:
            # A full table has hundreds of choices here, and few moves change any of them.
            basis = history.table if history.in_lobby else self._questions.plan()
            if basis != self._made[0]:
                changes = history.games.lobby.changes(basis) if isinstance(basis, Plan) else ()
                self._made = basis, changes, _about_people(history.table)
            self._made_at = history.step
        return self._made[1:]


def _about_people(table: Table) -> tuple[Ask, ...]:
    players = tuple(player_choice(table, (name,)) for name in table.names)
    leavers = tuple(replace(choice.unlisted(), phrases=()) for choice in players)
    olds = (replace(each, phrases=(), slots=(("old", each.phrases),)) for each in players)
    misnamed = (*olds, SOMEONE)
    asks = (
        Ask("leaver", "leaver", (), line("ask_leaver"), leavers, True, call=()),
        Ask("rename", "rename", table.names, line("ask_renamed"), misnamed, True, call=()),
    )
    return asks if players else ()


def _wish(answer: Answer) -> Line:
    """What an answer to one of the lobby's changes asks for."""
    match answer.ask.kind:
        case "partner":
            return line("wish_partner", [answer.choice])
        case "pair" | "shuffle":
            return line("wish_teams")
        case "game":
            return line("wish_game", title=answer.chosen.label)
    return line(f"wish_{answer.ask.kind}", choice=answer.choice)


def _places(scores: tuple[Score, ...]) -> tuple[Line, ...]:
    totals = sorted({score.points for score in scores}, reverse=True)[:PLACES_TOLD]
    return tuple(
        line(
            f"place_{place}",
            [name for score in scores if score.points == total for name in score.who],
            points=total,
        )
        for place, total in enumerate(totals, 1)
    )
