"""A guest in the virtual room, who follows the host's transcript and answers aloud."""

import subprocess
from contextlib import suppress

from rig.guest_voice import speak
from rig.running import Host

WAKE = "excuse me, host"
NAMES = ("Samantha", "Victoria", "Jessica", "Oliver")
INTRODUCTIONS = ("hi, I'm {}", "my name is {}", "I'm {}", "call me {}")
CHECKS = ("Was that ", "Did you say ")
CONFIRMATION = "yes, it was"  # A sentence, since these guests never say a bare keyword.


def started(room, folder, *args, **options):
    return Host(folder, *args, env=room.env, stdin=subprocess.DEVNULL, **options)


def final_scores(host):
    """For a host that was started with --once."""
    over = host.next("over")
    assert host.process.wait(60) == 0, host.output
    return over["winners"], [score["points"] for score in over["scores"]]


class Guest:
    def __init__(self, room, host):
        self.room, self.host, self.said = room, host, []

    def wait_for(self, kind):
        while (ask := self.host.next("listen")["ask"])["kind"] != kind:
            pass
        return ask

    def say(self, words):
        """Like a person, says it again if the host gives no sign. Returns the id acted on."""
        self.said.append(words)
        speak(CONFIRMATION)  # Choosing a take is slow, and a check lapses.
        for _ in range(4):
            self.room.play(speak(words))
            with suppress(TimeoutError):
                heard = self._wait_to_be_heard()
                return heard.get("choice") or heard.get("control")
        raise AssertionError(f"The host never heard '{words}':\n{self.host.output}")

    def _wait_to_be_heard(self):
        """Answers "was that four?". A wrong guess then fails the caller's assertion."""
        while (event := self.host.next("heard", "listen", timeout=6))["event"] == "listen":
            if self.host.events("say")[-1]["text"].startswith(CHECKS):
                self.said.append(CONFIRMATION)
                self.room.play(speak(CONFIRMATION))
        return event

    def answer(self, kind, words, means=None):
        speak(words)
        ask = self.wait_for(kind)
        assert self.say(words) == (means or words), self.host.output
        return ask

    def interject(self, words, means=None):
        assert self.say(f"{WAKE}, {words}") == (means or words), self.host.output

    def introduce(self, names=NAMES):
        for name, introduction in zip(names, INTRODUCTIONS, strict=False):
            self.answer("name", introduction.format(name), name)

    def set_up_two_some(self):
        self.answer("game", "let's do the couples one", "two-some")
        self.answer("count", "there's four of us", "4")
        self.introduce()
        self.answer("roster", "yes, it is", "yes")
        self.answer("rating", "let's keep it clean", "green")
