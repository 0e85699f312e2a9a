"""The host's own questions, which every game gets for free, and what comes of each answer."""

from collections.abc import Callable, Iterable
from itertools import chain, count

from msgspec.structs import replace

from host.core.cards import Card
from host.core.controls import CONTROL_PHRASES, Control
from host.core.data_files import LANGUAGE
from host.core.errors import Refused
from host.core.lines import Line, Phrasebook, Word
from host.core.moves import Answer, Joined, Left, TieBreak, Withdrawn
from host.core.phrases import NO, YES, Keywords
from host.core.prompts import NEVER_MIND, NO_NAME, YES_OR_NO, Ask, Choice, Plan, player_choice
from host.core.table import Player, Table
from host.core.wording import Labels
from host.session.moves.runner import Runner
from host.session.parts import Parts
from host.session.state.modes import Mode, Question

FOLDER = LANGUAGE / "party"
line, label, keywords = Phrasebook("host"), Labels(FOLDER), Keywords(FOLDER)

BOTH = Choice("both", label("choice_both"), keywords["both"])
AGAIN = Choice("again", label("choice_again"), keywords["again"])
TIE_BREAK = Choice("tie-break", label("choice_tie_break"), keywords["tie_break"])
GOODNIGHT = Choice("goodnight", label("choice_goodnight"), keywords["goodnight"], confirm=True)
CARRY_ON = Choice("yes", label("choice_carry_on"), (*YES, *CONTROL_PHRASES[Control.RESUME]))
NEW_GAME = Choice("no", label("choice_new_game"), (*NO, *keywords["new_game"]), confirm=True)
NO_OR_YES = YES_OR_NO[::-1]  # Where no is the answer that moves things on.


class Questions:
    def __init__(self, parts: Parts, runner: Runner) -> None:
        self._parts, self._runner, self._history = parts, runner, parts.history
        self._serials = count()
        self._rematch_for: tuple[int, Table] | None = None

    def offer_to_resume(self, carry_on: Callable[[], None], afresh: Callable[[], None]) -> None:
        def answered(answer: Answer) -> None:
            carry_on() if answer.choice == CARRY_ON.id else afresh()

        what = label("setting_up") if self._history.in_lobby else self._history.game.title
        ask = self._ask("resume", (CARRY_ON, NEW_GAME), title=what)
        self._parts.modes.put(Question(ask, answered, Mode.OFFERING))

    def confirm(self, kind: str, then: Callable[[], None], **words: Word) -> None:
        """For whatever throws something away. A `wording` stands in for the kind's own lines."""

        def answered(answer: Answer) -> None:
            then() if answer.choice == "yes" else self._say(line("as_you_were"))

        self._put(kind, YES_OR_NO, answered, "", None, **words)

    def ban(self) -> None:
        bannable = self._history.prompt.bannable

        def chosen(answer: Answer) -> None:
            self._banish(*(card for each, card in bannable if answer.choice in (each.id, BOTH.id)))

        choices = tuple(choice for choice, _ in bannable)
        if len(bannable) > 1:
            both = (BOTH,) if len(bannable) == 2 else ()
            options = tuple(line("option", words=choice.phrases[0]) for choice in choices)
            self._put("ban", (*choices, *both, NEVER_MIND), chosen, options=options)
        elif bannable:
            self._banish(bannable[0][1])
        else:
            self._say(line("no_card"))

    def welcome(self, name: str | None = None) -> None:
        def seat(answer: Answer) -> None:
            if self._seat(answer.newcomer):
                self._put("another", NO_OR_YES, another)

        def another(answer: Answer) -> None:
            if answer.choice == "yes":
                self.welcome()

        player = self._newcomer(self._history.table, name)
        if player and name:
            self._seat(player)
        elif player:
            self._put("newcomer", (NO_NAME, NEVER_MIND), seat)

    def who_is(self, nickname: str, then: Callable[[], None]) -> None:
        """It is asked once, since the player answers to it from then on."""

        def told(answer: Answer) -> None:
            if player := self._history.table.find(answer.choice):
                known = replace(player, spellings=(*player.spellings, nickname))
                self._runner.rename(player.name, known)
                then()

        self._put("nickname", self._players(), told, nickname=nickname)

    def who_is_leaving(self) -> None:
        self._put("leaver", self._players(), lambda answer: self.see_off(answer.choice))

    def see_off(self, name: str) -> None:
        def go() -> None:
            self._leave(name, None)

        def succeed(answer: Answer) -> None:
            if not self._history.table.find(name):  # They went while the host was asking.
                self._seat(answer.newcomer)
            elif successor := answer.newcomer or self._newcomer(self._history.table.without(name)):
                self._leave(name, successor)

        def replaced(answer: Answer) -> None:
            if answer.choice == "yes":
                self._put("newcomer", (NO_NAME, NEVER_MIND), succeed, name, otherwise=go)
            else:
                go()

        if self._history.in_lobby or self._history.over or self._history.prompt.reserves:
            go()
        else:
            self._put("successor", NO_OR_YES, replaced, name, otherwise=go)

    def whose_name(self, new_name: str | None) -> None:
        self._put("renamed", self._players(), lambda answer: self.rename(answer.choice, new_name))

    def rename(self, name: str, new_name: str | None) -> None:
        def become(new: Player | None) -> None:
            old = self._history.table.find(name)
            if old is None or new is None:
                return
            player = replace(new, alias=old.alias)
            if new.spellings and not old.spellings and old.name != old.alias:
                player = replace(player, name=old.name)  # It was typed, so only its sound is new.
            self._runner.rename(name, player)
            self._say(line("renamed", [player.name]))

        if new_name:
            become(self._newcomer(self._history.table.without(name), new_name))
        else:
            self._put("new-name", (NEVER_MIND,), lambda answer: become(answer.newcomer), name)

    def offer_rematch(self) -> None:
        """Keeps "again?" open for as long as the game is over."""
        history, modes = self._history, self._parts.modes
        if not history.over or self._parts.options.once or self._runner.leaving:
            self._rematch_for = None
            modes.offer_rematch(None)
        elif self._rematch_for != (history.step.number, history.table):
            self._rematch_for = history.step.number, history.table
            modes.offer_rematch(Question(self._again(), self._next_game, Mode.OVER))

    def plan(self) -> Plan:
        """The game being played, as a plan that would start it afresh with no question."""
        history = self._history
        length = getattr(history.state, "length", history.step.plan.length)
        table = _partners_together(history.table, (s.who for s in history.prompt.scores))
        if history.spec and not (history.spec.in_pairs and table.teams):
            table = replace(table, teams=history.table.teams)
        way, children = history.step.plan.way, history.step.plan.children
        return Plan(table, history.step.game, way, history.rating, length=length, children=children)

    def _again(self) -> Ask:
        history = self._history
        others = [
            Choice(game.name, game.title, (*game.phrases, *keywords["other_game"]), like="game")
            for game in history.games.offered.values()
            if game is not history.game and len(history.table.players) >= game.min_players
        ]
        titles = tuple(line("option", words=other.label) for other in others)
        call = line("call_again_or", others=titles) if others else line("call_again")
        choices = (AGAIN, *others, GOODNIGHT)
        if history.kit_game and history.kit_game.apply(history.state, TieBreak()):
            # "Yes" has always meant a rematch here, so this is not put as a yes-or-no question.
            call, choices = line("call_tie_break"), (AGAIN, TIE_BREAK, *others, GOODNIGHT)
        return Ask("again", "again", history.table.names, line("again"), choices, call=(call,))

    def _next_game(self, answer: Answer) -> None:
        if answer.choice == GOODNIGHT.id:
            self._runner.end_party()
        elif answer.choice == TIE_BREAK.id:
            self._runner.play(TieBreak(), undoable=True)
        elif answer.choice == AGAIN.id:
            self._runner.reopen(self.plan())
        else:  # The lobby asks the way, and the rating if nobody ever chose one.
            plan, rating = self.plan(), self._history.step.plan.rating
            self._runner.reopen(
                replace(plan, game=answer.choice, way=None, length=None, rating=rating)
            )

    def _banish(self, *cards: Card) -> None:
        self._say(line("banned"))
        self._history.mark("ban", banned=cards)
        for card in cards:
            self._parts.library.ban(card)
            self._runner.play(Withdrawn(card))
        if set(cards) & set(self._history.prompt.cards):
            self._say(line("ban_waits"))

    def _seat(self, named: Player | None) -> bool:
        """A phone may have taken the last seat while the host was asking."""
        player = named or self._newcomer(self._history.table)
        return player is not None and self._runner.play(Joined(player), undoable=True)

    def _newcomer(self, table: Table, name: str | None = None) -> Player | None:
        try:
            return table.newcomer(name)
        except Refused as refusal:
            self._say(line("refusal", reason=str(refusal)))
            return None

    def _leave(self, name: str, successor: Player | None) -> None:
        if self._history.table.find(name):
            self._say(line("farewell", [name]))
            self._runner.play(Left(name, successor), undoable=True)
            self._say(*([line("takes_seat", [successor.name])] if successor else []))

    def _players(self) -> tuple[Choice, ...]:
        table = self._history.table
        return (*(player_choice(table, (name,)) for name in table.names), NEVER_MIND)

    def _put(
        self,
        kind: str,
        choices: tuple[Choice, ...],
        then: Callable[[Answer], None],
        vacating: str = "",
        otherwise: Callable[[], None] | None = None,
        **words: Word,
    ) -> None:
        def unless_cancelled(answer: Answer) -> None:
            if answer.choice == NEVER_MIND.id and not answer.newcomer:
                self._say(line("as_you_were"))
            else:
                then(answer)

        ask = self._ask(kind, choices, **words)
        self._parts.modes.put(Question(ask, unless_cancelled, Mode.ASIDE, vacating, otherwise))

    def _ask(self, kind: str, choices: tuple[Choice, ...], **words: Word) -> Ask:
        wording = words.pop("wording", kind)
        return Ask(
            key=f"aside:{kind}:{self._parts.asks.made}:{next(self._serials)}",
            kind=kind,
            who=self._history.table.names,
            text=line(f"ask_{wording}", None, **words),
            choices=choices,
            call=(line(f"call_{wording}", None, **words),),
            takes_name=kind in ("newcomer", "new-name"),
        )

    def _say(self, *lines: Line) -> None:
        self._parts.announcer.say(*lines)


def _partners_together(table: Table, sides: Iterable[tuple[str, ...]]) -> Table:
    """Neighbours pair up, so pairs sit first, and nobody's leaving splits another couple."""
    players = {player.name: player for player in table.players}
    groups = [[players.pop(name) for name in side if name in players] for side in sides]
    groups.sort(key=lambda group: (len(group) != 2, -len(group)))
    teams = tuple(tuple(player.name for player in group) for group in groups if len(group) > 1)
    return replace(table, players=(*chain(*groups), *players.values()), teams=teams)
