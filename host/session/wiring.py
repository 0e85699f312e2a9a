"""Builds each part of the session once, from the bottom layer up, and gives it what it uses."""

from host.core.cards import Cards
from host.session.dialogue.cards import CardChanges
from host.session.dialogue.controls import Controls, Responses
from host.session.dialogue.enquiries import Enquiries
from host.session.dialogue.errands import Errands
from host.session.dialogue.flow import Flow
from host.session.dialogue.lengths import Lengths
from host.session.dialogue.questions import Questions, Rematch
from host.session.dialogue.seating import Seating
from host.session.dialogue.steering import Steering
from host.session.games import Games
from host.session.input.answers import Answers
from host.session.input.attention import Attention
from host.session.input.interpreter import Deeds, Interpreter
from host.session.input.notices import Notices
from host.session.input.opening import Opening
from host.session.input.requests import Commands, Requests, Taps
from host.session.input.timers import Nudges, Timed, Timers
from host.session.input.typed import Keyboard, Lookahead
from host.session.input.vocabulary import Vocabulary
from host.session.moves.editing import EditableHistory
from host.session.moves.runner import Parties, Runner
from host.session.moves.saving import Saver
from host.session.moves.undoing import Undoing
from host.session.options import Options
from host.session.output.announcer import Announcer
from host.session.output.foresight import Foresight
from host.session.output.narration import Narration
from host.session.output.pacing import Pacing
from host.session.output.script import Script
from host.session.ports import Ports
from host.session.state import Clocks, Guests, History, Library, Modes, Seats, Standings, TimeLimit
from host.session.views import CardViews, TextViews, Views


class SessionWiring:
    """Only `Session` holds this, and tests look into it. No part is ever handed it."""

    def __init__(self, games: Games, deck: Cards, options: Options, ports: Ports) -> None:
        settings, wake_phrase = options.settings, options.wake_phrases[0]

        # State
        history = EditableHistory(games)
        self.history: History = history
        self.clocks = clocks = Clocks()
        self.time_limit = limit = TimeLimit(clocks)
        self.modes = modes = Modes(history, clocks)
        guests = Guests(ports.regulars)
        self.seats = seats = Seats(history, guests, ports, voice=options.voice)
        self.library = library = Library(deck, ports.memory, guests)
        self.standings = standings = Standings(history, guests, ports.regulars)

        # Output
        self.script = script = Script(games.books, wake_phrase, options.seed)
        pacing = Pacing()
        self.narration = narration = Narration(ports, pacing.started)
        announcer = Announcer(history, modes, seats, clocks, script, narration, pacing)
        self.announcer = announcer
        self.foresight = Foresight(history, modes, script, narration, announcer, ports)

        # Moves
        keepers = (history, guests, library, seats, modes, clocks, limit, standings, announcer)
        self.saver = saver = Saver(history, clocks, script, ports, keepers)
        self.runner = runner = Runner(history, modes, seats, library, standings, announcer)
        parties = Parties(history, modes, library, announcer, runner, saver, options, ports)
        self.parties = parties
        undoing = Undoing(history, modes, clocks, limit, library, script, announcer)

        # Dialogue
        questions = Questions(history, modes, announcer)
        self.rematch = Rematch(history, modes, runner, parties, options.once)
        flow = Flow(history, modes, seats, announcer, runner)
        lengths = Lengths(history, modes, clocks, limit, announcer, runner, parties)
        enquiries = Enquiries(history, modes, clocks, limit, standings, script, announcer)
        errands = Errands(history, modes, narration, announcer, parties, questions, ports)
        seating = Seating(history, modes, seats, announcer, runner, questions)
        cards = CardChanges(history, library, announcer, runner, questions, settings.max_rating)
        steering = Steering(history, modes, script, announcer, runner, questions, seating, cards)
        responses = Responses(flow, lengths, enquiries, errands, seating, steering, cards, undoing)
        controls = Controls(modes, announcer, responses)
        self.cards, self.controls = cards, controls

        # Input: sentences
        self.attention = attention = Attention(history, modes, clocks, announcer)
        vocabulary = Vocabulary(history, modes, narration, steering, attention, options)
        answers = Answers(history, modes, announcer, runner, undoing, attention, ports)
        deeds = Deeds(history, undoing, seating, steering, controls, vocabulary, answers)
        interpreter = Interpreter(
            history, modes, script, announcer, attention, vocabulary, answers, deeds
        )
        keyboard = Keyboard(history, modes, attention, vocabulary, interpreter, options, ports)
        self.lookahead = Lookahead(history, modes, library, narration, attention, keyboard)
        self.vocabulary, self.interpreter, self.keyboard = vocabulary, interpreter, keyboard

        # Input: devices, the start and the clock
        taps = Taps(history, modes, seats, pacing, runner, steering)
        commands = Commands(history, modes, runner, undoing, seating, controls, ports)
        self.requests = Requests(history, seats, runner, seating, cards, taps, commands)
        self.opening = Opening(
            history, seats, announcer, saver, parties, questions, enquiries, options
        )
        self.notices = Notices(modes, clocks, seats, narration, announcer, ports)
        self.timers = Timers(history, modes, clocks, seats, announcer, runner, attention)
        self.nudges = Nudges(
            history, modes, clocks, seats, announcer, runner, settings.nudge_seconds
        )
        # If several are due, they act in this order.
        self.timed: tuple[Timed, ...] = lengths, self.timers, self.notices, self.nudges

        # Views
        self.texts = texts = TextViews(history, modes, script, pacing, steering, wake_phrase)
        card_views = CardViews(history, library, settings.max_rating)
        self.views = Views(history, modes, clocks, seats, pacing, attention, texts, card_views)
