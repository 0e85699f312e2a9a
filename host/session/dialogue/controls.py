"""What each control and standing request does in each mode, however it was made."""

from collections.abc import Callable
from dataclasses import dataclass

from host.core.controls import Control
from host.core.errands import Errand
from host.core.lines import Line
from host.session.dialogue.cards import CardChanges
from host.session.dialogue.enquiries import Enquiries
from host.session.dialogue.errands import Errands
from host.session.dialogue.flow import HANG_ON_SECONDS, Flow
from host.session.dialogue.lengths import PACES, Lengths
from host.session.dialogue.meanings import PLAIN, Wish
from host.session.dialogue.seating import Seating
from host.session.dialogue.steering import Steering
from host.session.language.quantities import seconds_in
from host.session.moves.undoing import Undoing
from host.session.output.announcer import Announcer
from host.session.state import Mode, Modes
from host.session.wording import line

# The host talks on through these. Any other control stops it.
IN_PASSING = (Control.LOUDER, Control.QUIETER, Control.MORE_TIME)
ABOUT_THE_VOICE = (Control.REPEAT, Control.LOUDER, Control.SLOWER)
OVERTAKE_THE_NEWS = (Control.NEXT, Control.SKIP, Control.SKIP_CARD, Control.UNDO)

SKIPS = (Control.SKIP, Control.SKIP_CARD)
MOVING_ON = (*SKIPS, Control.NEXT, Control.NEVER_AGAIN)
CHANGES = (Control.MORE_TIME, Control.NEW_PLAYER, Control.LEAVE, Control.TEAMS, Control.LAST_ROUND)
# In these modes, these controls only get this line. In an aside they mean "never mind that".
DECLINED = {
    Mode.PAUSED: dict.fromkeys((*MOVING_ON, Control.REPEAT), "still_paused"),
    Mode.ASIDE: dict.fromkeys((*MOVING_ON, Control.UNDO), "as_you_were"),
    Mode.OFFERING: dict.fromkeys((*MOVING_ON, *CHANGES, Control.UNDO), "nothing_next"),
    Mode.OVER: dict.fromkeys(SKIPS, "nothing_to_skip") | {Control.NEXT: "nothing_next"},
}


@dataclass
class Responses:
    """The table of which part of the dialogue answers each control and standing request."""

    flow: Flow
    lengths: Lengths
    enquiries: Enquiries
    errands: Errands
    seating: Seating
    steering: Steering
    cards: CardChanges
    undoing: Undoing

    def give(self, request: str, wish: Wish) -> None:
        said, topic = wish.said, wish.topic
        table: dict[str, Callable[[], None]] = {
            Control.REPEAT: self.flow.repeat,
            Control.PAUSE: lambda: self.flow.pause(said),
            Control.RESUME: self.flow.resume,
            Control.NEXT: lambda: self.flow.next(wish.by),
            Control.SKIP: self.flow.skip,
            Control.SKIP_CARD: self.flow.skip_card,
            "wait": self.flow.hang_on,
            Control.UNDO: lambda: self.undoing.aloud(said),
            Control.NEVER_AGAIN: self.cards.ban,
            Control.MORE_TIME: lambda: self.lengths.more_time(said),
            Control.LAST_ROUND: lambda: self.lengths.last_round(said),
            "less-time": lambda: self.lengths.less_time(said),
            "deadline": lambda: self.lengths.set_the_limit(said),
            "no-deadline": self.lengths.lift_the_limit,
            **dict.fromkeys(("length", *PACES), lambda: self.lengths.pace(request, said)),
            Control.NEW_PLAYER: lambda: self.seating.welcome(wish.newcomer("new-player")),
            Control.LEAVE: self.seating.who_is_leaving,
            "forget": self.seating.forget,
            Control.TEAMS: lambda: self.steering.choose_partners(wish.by),
            "restart": self.steering.restart,
            Control.SCORES: lambda: self.enquiries.scores(said),
            Control.TIME_LEFT: self.enquiries.time_left,
            Control.HELP: lambda: self.enquiries.help(topic),
            Control.RULES: lambda: self.enquiries.rules(said, topic),
            Control.CHAT: lambda: self.enquiries.chat(topic),
            "champions": lambda: self.enquiries.champions(said),
            "duration": lambda: self.enquiries.duration(said),
            "options": self.enquiries.options,
            "places": self.enquiries.places,
            "round": self.enquiries.round,
            "who": self.enquiries.who_plays,
            Control.STOP: self.errands.stop,
            Control.ROOM_CODE: self.errands.room_code,
            Control.BRIEF: self.errands.be_brief,
            Control.LOUDER: lambda: self.errands.adjust_the_voice(request),
            Control.QUIETER: lambda: self.errands.adjust_the_voice(request),
            Control.SLOWER: lambda: self.errands.adjust_the_voice(request),
            Control.FASTER: lambda: self.errands.adjust_the_voice(request),
            "volume": lambda: self.errands.set_volume(said),
            "music-off": lambda: self.errands.set_music(on=False),
            "music-on": lambda: self.errands.set_music(on=True),
            # One errand, shutting down, is also a control.
            **dict.fromkeys(Errand, lambda: self.errands.run(Errand(request))),
        }
        table[request]()


@dataclass
class Controls:
    """Decides what a control does to the host's speech, and whether this mode allows it."""

    _modes: Modes
    _announcer: Announcer
    _responses: Responses
    _notice: tuple[Line, int] | None = None  # The last notice, and how many asks had been made.

    def tell(self, text: str) -> None:
        """Passes on a notice from outside. It may be a password, so "repeat" says it again."""
        self._notice = line("notice", text=text), self._modes.asks_made
        self._announcer.reply(self._notice[0])

    def obey(self, control: Control, wish: Wish = PLAIN) -> None:
        modes, announcer = self._modes, self._announcer
        was_speaking = wish.cut_short or announcer.speaking
        if control not in IN_PASSING and not wish.follows:
            announcer.interrupt()
        if control in OVERTAKE_THE_NEWS:
            announcer.forget_news()
        if control not in ABOUT_THE_VOICE:
            self._notice = None
        if control is Control.REPEAT and self._notice and self._notice[1] == modes.asks_made:
            announcer.reply(self._notice[0])
        elif control is Control.NEXT and was_speaking and not modes.paused:
            announcer.count_as_read()
            if modes.spoken and not modes.spoken.optional:
                announcer.call_with()
        elif reply := DECLINED.get(modes.mode, {}).get(control):
            if modes.mode is Mode.ASIDE:
                modes.drop_question()
            announcer.say(line(reply))
        else:
            self._responses.give(control, wish)

    def grant(self, request: str, wish: Wish) -> None:
        """Does one of the host's own standing requests. A long "hang on" is a pause."""
        if request == "wait" and (seconds_in(wish.said) or 0) > HANG_ON_SECONDS:
            self.obey(Control.PAUSE, wish)
        else:
            self._responses.give(request, wish)
