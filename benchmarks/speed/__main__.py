"""Reply gap, first word, CPU and memory, for each voice and beside the plain loop.

    python -m benchmarks.speed [--piper MODELS] [--part NAME...]

Every figure covers the host and all of its child processes, and leaves out the sound server.
"""

import argparse
import compileall
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from pathlib import Path

import numpy as np
import psutil

from benchmarks import live
from benchmarks.hearing import sounds
from benchmarks.speed import machine, replies
from rig.room import RATE, Room

# A brief table is taught nothing, which leaves more of the run for answers.
BRIEF = ("--set", "party.brief=true")
GAME = (*live.TWO_SOME, *BRIEF)
THINKING = (*GAME, "--set", "two_some.think_seconds=3600")
TALKING = ("mixed-company", "--players", "Ann,Ben,Cat,Dev", "--way", "quick", "--seed", 1, *BRIEF)
ROOMS = {"quiet": live.hiss, "babble": live.babble}
SHARE = 0.2
STARTS = 3
LOADING_SECONDS = 6  # Every process has started by then.


def voices(args):
    """Maps each voice's name to the options for playing with it."""
    found = {"pyttsx3": {}}
    if args.piper:
        found["Piper"] = {"piper": args.piper, "cache": args.cache}
    return {name: voice for name, voice in found.items() if args.voice in (None, name.lower())}


def show(label, figure):
    print(f"{label + ':':52}{figure}", flush=True)


def rehearse(args):
    """Leaves the host to render ahead, as it would have on an earlier evening."""
    args.cache.mkdir(parents=True, exist_ok=True)
    began = time.monotonic()
    for game in (), THINKING:
        with Room() as room, live.playing(room, *game, **voices(args)["Piper"], keep=True) as host:
            host.next("say")
            time.sleep(2)
            limit = began + args.rehearsal if game else 0  # The lobby is only for its greeting.
            while time.monotonic() < limit and machine.cpu_share(host.process.pid, 2, "Piper"):
                pass
    megabytes = sum(file.stat().st_size for file in args.cache.iterdir()) / 1e6
    show("Piper, rehearsing", f"{time.monotonic() - began:.0f} s; {megabytes:.0f} MB stored")


def first_word(args):
    starts = voices(args)
    if "Piper" in starts:
        starts["Piper, empty cache"] = {"piper": args.piper}
    for name, voice in starts.items():
        waits = []
        for _ in range(STARTS):
            with Room() as room:
                speaker = room.record_speaker()
                with live.playing(room, **voice, prefix=live.ON_ONE_CORE) as host:
                    host.next("say")
                    time.sleep(0.6)
                waits.append(speaker.sounds()[0][0] - host.began)
        show(f"{name}, first word", f"median {np.median(waits):.2f} s, slowest {max(waits):.2f} s")


def reply_gap(args):
    for name, voice in voices(args).items():
        host = game(args, name, voice, replies.WORDS)
        with Room() as room, replies.plain_loop(room, voice.get("piper")) as timed:
            room.play(ROOMS[args.room](60 + 20 * args.replies), wait=False)
            plain = timed(args.replies // 3).gaps
        show(f"{name}, plain loop", live.summary(plain))
        if plain and host:
            show(f"{name}, the host is", f"{np.median(plain) / np.median(host):.1f} times as fast")


def sentences(args):
    for name, voice in voices(args).items():
        game(args, f"{name}, a sentence", voice, replies.SENTENCES)


def names(args):
    for name, voice in voices(args).items():
        gaps = []
        for _ in range(-(-args.replies // len(replies.NAMES))):
            with Room() as room, live.playing(room, "two-some", *BRIEF, **voice) as host:
                room.play(ROOMS[args.room](120), wait=False)
                host.next("listen")
                room.play(live.guest("six of us"))
                gaps += replies.of_game(room, host, len(replies.NAMES), replies.NAMES, "name").gaps
        show(f"{name}, a name", live.summary(gaps))


def slow_machine(args):
    for name, voice in voices(args).items():
        game(args, f"{name}, on slow cores", voice, replies.WORDS, slowed=True)


def first_evening(args):
    if args.piper:
        game(args, "Piper, empty cache", {"piper": args.piper}, replies.WORDS)


def peak_memory(args):
    """The cache is empty, so Piper has lines to render. Sampling would spoil a timed run."""
    voice, sizes = {"piper": args.piper} if args.piper else {}, []
    with Room() as room, live.playing(room, *GAME, **voice) as host, ThreadPoolExecutor() as pool:
        room.play(ROOMS[args.room](300), wait=False)
        playing = pool.submit(replies.of_game, room, host, 10, replies.SENTENCES)
        while not playing.done():
            time.sleep(0.2)
            with suppress(psutil.NoSuchProcess):
                sizes.append(machine.resident(host.process.pid)[0])
        playing.result()
    show("Peak memory", f"{max(sizes) / 1e6:.0f} MB, of {len(sizes)} samples")


def game(args, name, voice, lines, *, slowed=False):
    """Plays a game, and returns its reply gaps."""
    with Room() as room, live.playing(room, *GAME, **voice) as host:
        room.play(ROOMS[args.room](120 + 30 * args.replies), wait=False)
        host.next("say")
        time.sleep(LOADING_SECONDS)
        with machine.held_to(SHARE, host.process.pid) if slowed else nullcontext():
            timed = replies.of_game(room, host, args.replies, lines)
        show_replies(f"{name}, reply gap", timed)
        troubles = ("failed on a line", "ran dry", "fell behind")
        show("  logged", ", ".join(f"'{t}' {host.output.count(t)}" for t in troubles))
        once, summed = machine.resident(host.process.pid)
        show("  memory", f"{once / 1e6:.0f} MB; {summed / 1e6:.0f} MB as the sum of each RSS")
    return timed.gaps


def show_replies(label, timed):
    show(label, f"{live.summary(timed.gaps)}; {timed.said_again} said again")
    show("  longest silence in a turn", f"{max(timed.silences):.1f} s; {timed.dropouts} dropouts")


def cpu(args):
    """The voice is pyttsx3, since Piper takes all that is spare until it has rehearsed."""
    talk = [sounds.at_power(sounds.trimmed(o), live.GUEST_POWER) for o in sounds.chatter("all")]
    length = args.seconds + 1
    rooms = {"quiet": live.hiss(length), "constant talk": np.concatenate(talk)[: length * RATE]}
    for name, flags in ("an open question", THINKING), ("a conversation", TALKING):
        with Room() as room, live.playing(room, *flags, prefix=live.ON_ONE_CORE) as host:
            while not (ask := host.next("listen")["ask"])["optional"]:
                room.play(live.guest(ask["choices"][0]["phrases"][0]))
            for noise, samples in rooms.items():
                player = room.play(samples, wait=False)
                time.sleep(1)
                share = machine.cpu_share(host.process.pid, args.seconds)
                show(f"CPU in {name}, {noise}", f"{share:.1%}")
                player.wait()


PARTS = {"first-word": first_word, "reply-gap": reply_gap, "cpu": cpu}
PARTS |= {"sentences": sentences, "names": names, "slow-machine": slow_machine}
PARTS |= {"memory": peak_memory}
EXTRAS = {"first-evening": first_evening, "rehearse": lambda _: None}


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    live.add_voice_flag(parser)
    parser.add_argument("--part", nargs="+", choices=PARTS | EXTRAS, default=list(PARTS))
    parser.add_argument("--voice", choices=("pyttsx3", "piper"), help="only this one")
    parser.add_argument("--cache", type=Path, help="keeps what Piper rehearses, for the next run")
    parser.add_argument("--rehearsal", type=float, default=600, help="the most seconds for that")
    parser.add_argument("--room", choices=ROOMS, default="quiet", help="for the reply gap")
    parser.add_argument("--replies", type=int, default=50, help="5 or more")
    parser.add_argument("--seconds", type=int, default=10, help="for each CPU figure")
    args = parser.parse_args()
    compileall.compile_dir(Path(__file__).parents[2] / "host", quiet=1)  # As installing does.
    with tempfile.TemporaryDirectory() as scratch:
        args.cache = args.cache or Path(scratch)
        if "Piper" in voices(args) and args.rehearsal and args.part != ["cpu"]:
            rehearse(args)
        for part in args.part:
            (PARTS | EXTRAS)[part](args)


if __name__ == "__main__":
    main()
