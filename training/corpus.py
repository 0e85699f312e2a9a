"""The examples, with their placeholders filled in, and varied as guests and recognisers would."""

import csv
import re
from collections import Counter, defaultdict
from difflib import SequenceMatcher
from pathlib import Path
from random import Random
from typing import NamedTuple

from host.core.data_files import LANGUAGE
from host.core.examples import SIDE_TALK
from host.core.names import is_first_name
from host.core.subjects import telling_words
from host.session.language.classifier import ROLES
from host.session.language.lexicon import LEXICON
from host.session.language.reader import common_kinds
from host.session.language.sentence import Sentence, words_of
from host.testing import all_cards

MISHEARD = Path(__file__).with_name("misheard.tsv")
CROWD_FILE = Path(__file__).resolve().parents[2] / "shared/talk/clinc.tsv"
CROWD_INTENTS = {  # CLINC150's intents, as our meanings.
    **{intent: intent for intent in ("yes", "no", "repeat")},
    **dict.fromkeys(("weather", "oos", "play_music"), "off-topic"),
    "maybe": "unsure",
    "thank_you": "thanks",
    "greeting": "hello",
    "tell_joke": "joke",
    "are_you_a_bot": "tease",
}
HELD_OUT_EVERY = 3  # The benchmark has these rows of the crowd's, so they are never learnt from.

NEWCOMERS = ("new-player", "rename", "my-name")  # Their NAME is not yet a player's.
KEYWORDS = ("first", "second", "blue", "yellow", LEXICON.thing)  # What a card's subject is read as.
RIVALS = (
    ("first", "second", "veto"),
    ("same", "different"),
    ("green", "blue", "pink"),
    ("two-some", "mixed-company"),
    ("managed", "flopped"),
    ("more-time", "move-on"),
    ("again", "other-game", "stop"),
)
OPPOSITES = ("first", "second", "two-some", "mixed-company", "same", "different")
NOT = ("not {}", "not {} the other one", "anything but {}", "definitely not {}", "we don't want {}")
NAMES = {
    "first": ("the first", "the first one", "number one"),
    "second": ("the second", "the second one", "number two"),
    "two-some": ("two some", "twosome", "the couples one"),
    "mixed-company": ("mixed company", "mixed", "the talking one"),
    "same": ("the same", "matching"),
    "different": ("different",),
    "green": ("green", "the clean ones"),
    "blue": ("blue", "the teen ones"),
    "pink": ("pink", "the rude ones"),
}
BARE = ("yes", "no", "off-topic", "hello", "thanks", "likewise")  # With a remark, these are talk.
REMARK = re.compile(r"(he|she|they|my|the|his|her|OTHER's)\b(?!.*\b(one|same|different|blue)\b)")
PICKED = (*("first", "second") * 3, "two-some", "mixed-company", "green", "blue", "pink")
SECOND_THOUGHTS = ("no wait", "sorry i mean", "actually no", "no sorry", "scratch that", "wait no")
OPENERS = ("um", "er", "oh", "okay", "right", "well", "so", "look", "hmm", "ah", "i mean", "and")
CLOSERS = ("please", "then", "mate", "thanks", "love", "now", "i think", "actually", "you know")


class Example(NamedTuple):
    meaning: str
    sentence: Sentence
    roles: tuple[str, ...]


def written(crowd):
    """Every sentence to learn from, with its meaning. Its placeholders are not yet filled."""
    rows = [(name, text) for name, kind in common_kinds().items() for text in kind.sentences]
    learnt = (row for at, row in enumerate(read_tsv(crowd)) if at % HELD_OUT_EVERY)
    rows += [(SIDE_TALK, card.text.lower()) for card in all_cards()[::2]]  # Guests quote them.
    return rows + [(CROWD_INTENTS[name], said) for name, said in learnt if name in CROWD_INTENTS]


def read_tsv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]


def everyday_words(rows):
    counts = Counter(word for _, text in rows for word in words_of(re.sub("[A-Z]{4,}", "", text)))
    # The few names that writers spelt out are still names.
    return sorted(w for w, count in counts.items() if count >= (25 if is_first_name(w) else 2))


class Varier:
    """Varies the examples. Each seeds its own variants, so that editing one changes no other."""

    def __init__(self, rows):
        self._rng, self._texts = Random(), defaultdict(list)
        for meaning, text in rows:
            self._texts[meaning].append(text)
        self._all = self._texts[SIDE_TALK] + self._texts["yes"] + self._texts["no"]
        self._remarks = [text for text in self._texts[SIDE_TALK] if REMARK.match(text)]
        listed = re.sub("#.*", "", (LANGUAGE / "names/first_names.txt").read_text("utf-8"))
        self._names = listed.split()
        cards = [card for card in all_cards() if card.type in ("quirk", "question")]
        self._subjects = sorted({word for card in cards for word in telling_words(card, cards[0])})
        self.misheard = read_tsv(MISHEARD) if MISHEARD.exists() else []
        self._slips = _slips(self.misheard)

    def plain(self, meaning, text):
        self._rng.seed(text)
        rng, said, roles, players = self._rng, [], [], {}
        for part in re.split("(NAME|TARGET|OTHER|THING)", text):
            if part == "THING":
                stands_in = meaning == "pick" or rng.random() < 0.4
                words = [LEXICON.thing if meaning == "pick" else rng.choice(KEYWORDS[2:4])]
                words = words if stands_in else [rng.choice(self._subjects)]
            elif part and part in ROLES:
                is_new = part == "NAME" and meaning in NEWCOMERS
                if rng.random() < (0.1 if is_new else 0.75):
                    players[len(said)] = part
                words = [self._name()]
            else:
                words = words_of(part)
            said += words
            roles += [part if part in ROLES else ""] * len(words)
        return Example(meaning, Sentence(tuple(said), players), tuple(roles))

    def varied(self, meaning, text, copy):
        rng = self._rng
        rng.seed(f"{copy}{text}")
        if meaning == "pick" and rng.random() < 0.8:  # Its frames do for any choice, and back.
            meaning = rng.choice(PICKED)
            text = text.replace("THING", rng.choice(NAMES[meaning]).removeprefix("the "))
        elif meaning in PICKED and rng.random() < 0.2:
            frame = re.sub(rf"\b({'|'.join(NAMES[meaning])}|{meaning})\b", "THING", text)
            meaning, text = ("pick", frame) if frame != text else (meaning, text)
        elif meaning == SIDE_TALK and rng.random() < 0.2:
            text = self._with_a_keyword(text)
        rivals = next((group for group in RIVALS if meaning in group), ())
        if rivals and rng.random() < 0.05:
            dropped = rng.choices(self._texts[rng.choice(rivals)], k=4)
            text = f"{min(dropped, key=len)} {rng.choice(SECOND_THOUGHTS)} {text}"
        elif meaning in NAMES and rng.random() < (0.1 if meaning in OPPOSITES else 0.04):
            text = self._against_a_rival(meaning, rivals, text)
        elif len(text.split()) > 1 and meaning not in BARE and rng.random() < 0.2:
            text = self._with_a_remark(text)
        text = f"{rng.choice(OPENERS)} {text}" if rng.random() < 0.25 else text
        text = f"{text} {rng.choice(CLOSERS)}" if rng.random() < 0.2 else text
        text = text.replace("'", "") if rng.random() < 0.1 else text
        return self.plain(meaning, self._slipped(text) if rng.random() < 0.5 else text)

    def _against_a_rival(self, meaning, rivals, text):
        rng = self._rng
        rival = rng.choice(NAMES[rng.choice([r for r in rivals if r in NAMES and r != meaning])])
        if meaning in OPPOSITES and rng.random() < 0.5:
            return rng.choice(NOT).format(rival)
        return rng.choice((f"not {rival} {text}", f"{text} not {rival}"))

    def _with_a_remark(self, text):
        """Guests run an answer together with a reason or a tease."""
        remark = self._rng.choice(self._remarks)
        return f"{text} {remark}" if self._rng.random() < 0.7 else f"{remark} {text}"

    def jumble(self, text):
        """What a recogniser makes of babble: familiar words, and no sense."""
        rng = self._rng
        rng.seed(text)
        pool = (word for other in rng.choices(self._all, k=6) for word in words_of(other.lower()))
        words = [word for word in pool if word.upper() not in (*ROLES, "THING")]
        return self.plain(
            SIDE_TALK, " ".join(rng.sample(words, min(len(words), rng.randint(4, 9))))
        )

    def _slipped(self, text):
        words, rng = text.replace(",", "").split(), self._rng
        for at in rng.sample(range(len(words)), k=(len(words) + 2) // 6):
            if not words[at][0].isupper():
                words[at] = rng.choice(self._slips.get(words[at], [words[at]]))
        return " ".join(words)

    def _with_a_keyword(self, text):
        """Talk about a card's subject is no answer, though it is read with a keyword in it."""
        words = text.split()
        if places := [at for at, word in enumerate(words) if word in self._subjects]:
            words[max(places, key=lambda at: len(words[at]))] = self._rng.choice(KEYWORDS)
        return " ".join(words)

    def _name(self):
        rng, kind = self._rng, self._rng.random()
        if kind < 0.25:  # One that is on no list.
            return rng.choice(self._names)[:3] + rng.choice(self._names)[-3:]
        return rng.choice(sorted(LEXICON.kin) if kind < 0.35 else self._names)


def _slips(misheard):
    """What the recogniser has written for each word, where it got its neighbours right."""
    slips = defaultdict(list)
    for _, said, heard in misheard:
        said, heard = said.split(), heard.split()
        for change, start, end, first, last in SequenceMatcher(None, said, heard).get_opcodes():
            if change in ("replace", "delete") and end - start == 1 and last - first <= 2:
                slips[said[start]].append(" ".join(heard[first:last]))
    return dict(slips)
