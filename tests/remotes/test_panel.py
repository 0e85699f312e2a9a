"""The owner's panel, over the API."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from host.app.deck_check import check_deck
from host.core.errors import UserError
from host.decks.entries import MAX_BYTES, MAX_CARDS
from tests.remotes.party import eventually, refusal

OURS = "whistling in lifts\nwhistling in lifts\nnapping at weddings\n"


def upload(seat, name, text, **flags):
    content = text.encode() if isinstance(text, str) else text
    headers = {"Authorization": f"Bearer {seat.token}"}
    return seat.http.post(
        "/decks/upload", params={"name": name, **flags}, content=content, headers=headers
    )


def decks(seat):
    return {deck["name"]: deck["id"] for deck in seat.get("/decks").json()["decks"]}


@pytest.fixture(scope="module")
def ann(shared_party):
    return shared_party.claim("Ann")


def test_it_is_for_the_first_seat_only(shared_party, ann):
    ben = shared_party.claim("Ben")
    for path in ("/panel/levels", "/panel/health", "/decks"):
        assert refusal(ben.get(path)) == (403, "first_seat_only")
        assert ann.get(path).status_code == 200
    assert refusal(upload(ben, "ours.txt", OURS)) == (403, "first_seat_only")
    assert refusal(ann.post("/panel/sound", volume=3)) == (409, "no_speaker")
    assert refusal(ann.post("/decks/remove", id="../config.toml")) == (404, "unknown_deck")


@pytest.mark.parametrize(
    ("name", "text"),
    [("notes.docx", OURS), ("ours.csv", "text,rating\nnapping,purple\n"), ("big.txt", None)],
)
def test_a_bad_deck_gets_the_words_of_deck_check(ann, tmp_path, name, text):
    text = text or "x" * (MAX_BYTES + 1)
    (tmp_path / name).write_text(text)
    with pytest.raises(UserError) as expected:
        check_deck(tmp_path / name)
    reply = upload(ann, name, text)
    assert refusal(reply) == ((413, "too_large") if name == "big.txt" else (422, "bad_deck"))
    assert reply.json()["message"] == str(expected.value).replace(f"{tmp_path}/", "")
    assert decks(ann) == {}


@pytest.mark.slow
def test_a_name_gives_its_hints_but_never_a_path_and_bold_cards_stay_unseen(start, tmp_path):
    party = start("two-some")
    ann, name = party.claim("Ann"), "../../pink questions.txt"
    preview = upload(ann, name, "What is your secret?\nWhat is your secret?\n").json()
    assert preview["counts"] == [{"type": "question", "rating": "pink", "count": 2}]
    assert (preview["withheld"], preview["more_warnings"]) == (2, 1)
    assert "secret" not in str(preview)
    assert [path.parent.name for path in tmp_path.rglob("*pink*")] == ["decks"]
    assert "pink questions" not in str(list(tmp_path.rglob("*")))

    spicy = upload(ann, "Spicy.txt", OURS).json()
    assert spicy["withheld"] == 3, "a name that looks adult must still count"
    assert "'Spicy.txt' looks adult" in " ".join(spicy["notes"])
    unrated = upload(ann, "mixed.txt", f"{OURS}talking during sex\n").json()
    assert unrated["withheld"] == 1 and "sex" not in str(unrated)
    party.power_cut()
    assert decks(ann).keys() == {name, "Spicy.txt", "mixed.txt"}
    assert ann.post("/decks/preview", id=decks(ann)[name]).json()["counts"] == preview["counts"]


@pytest.mark.slow
def test_a_deck_is_dealt_from_until_it_is_removed(start, tmp_path):
    own = tmp_path / "host0/data/decks/old.txt"
    own.parent.mkdir(parents=True)
    own.write_text("juggling receipts\n")
    ann = start("two-some").claim("Ann")

    def is_in_the_decks(text):
        reply = ann.post("/cards", type="quirk", text=text, rating="green")
        return not reply.is_success and "already" in reply.text

    for _ in range(2):  # The second is a retry.
        preview = upload(ann, "ours.txt", OURS).json()
    assert [card["text"] for card in preview["cards"]] == OURS.splitlines()
    assert "duplicate" in preview["warnings"][0]
    assert is_in_the_decks("napping at weddings") and is_in_the_decks("juggling receipts")
    for deck_id in decks(ann).values():
        ann.post("/decks/remove", id=deck_id).raise_for_status()
    assert not is_in_the_decks("napping at weddings") and not is_in_the_decks("juggling receipts")
    assert list(own.parent.iterdir()) == []
    assert [file.read_text() for file in tmp_path.rglob("old.txt")] == ["juggling receipts\n"]


@pytest.mark.slow
def test_a_corrected_file_replaces_the_deck_of_its_name_and_a_bad_one_does_not(start, tmp_path):
    own = tmp_path / "host0/data/decks/ours.txt"
    own.parent.mkdir(parents=True)
    own.write_text("juggling recipts\n")
    ann = start("two-some").claim("Ann")
    assert upload(ann, "ours.txt", "juggling reciepts\n").json()["replaced"]
    assert upload(ann, "ours.txt", "juggling receipts\nnapping\n").json()["replaced"]
    assert refusal(upload(ann, "ours.txt", "")) == (422, "bad_deck")
    assert [deck["name"] for deck in ann.get("/decks").json()["decks"]] == ["ours.txt"]
    assert [file.read_text() for file in tmp_path.rglob("ours.txt")] == ["juggling recipts\n"]
    ann.post("/controls", control="skip-card").raise_for_status()
    assert {item["text"] for item in ann.view()["board"]} == {"juggling receipts", "napping"}


def many(count):
    return "".join(f"counting to {number} backwards\n" for number in range(count))


def workers(party):
    """The ids of the host's child processes."""
    threads = Path(f"/proc/{party.host.process.pid}/task").iterdir()
    return [int(pid) for thread in threads for pid in (thread / "children").read_text().split()]


def is_running(pid):
    with suppress(FileNotFoundError, ProcessLookupError):
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    return False


@pytest.mark.slow
def test_the_game_goes_on_while_a_deck_is_checked_and_a_kill_leaves_nothing_behind(party, tmp_path):
    ann = party.claim("Ann")
    with ThreadPoolExecutor() as pool:
        uploading = pool.submit(upload, ann, "many.txt", many(MAX_CARDS))
        (worker,) = eventually(lambda: workers(party))
        eventually(lambda: len(list(Path(f"/proc/{worker}/task").iterdir())) > 1)  # It has begun.
        os.kill(worker, signal.SIGSTOP)
        ann.choose(ann.ask(), "blue")
        party.host.process.kill()
        party.host.process.wait()
        os.kill(worker, signal.SIGCONT)
        assert uploading.exception()
    eventually(lambda: not is_running(worker))
    assert "BrokenPipe" not in party.host.output, "it checked the whole deck for nobody"
    assert not list(tmp_path.glob("host0/data/decks/**/*"))


@pytest.mark.slow
def test_a_large_deck_joins_the_game_after_the_greeting(start, tmp_path):
    (folder := tmp_path / "host0/data/decks").mkdir(parents=True)
    (folder / "a quirks.txt").write_text(many(6000))
    (folder / "b.csv").write_text(f"text,rating\n{many(6000)}")
    party = start("two-some")
    ann = party.claim("Ann")
    eventually(lambda: "I've left out a deck. b.csv, row 2" in party.host.said())
    assert "backwards" not in party.host.said(), "the first cards didn't wait for it"
    ann.post("/controls", control="skip-card").raise_for_status()
    assert all("backwards" in item["text"] for item in ann.view()["board"])


@pytest.mark.slow
def test_a_setting_locks_it(start):
    ann = start("two-some", "--set", "web.owner_panel=false").claim("Ann")
    replies = ann.get("/panel/health"), ann.post("/panel/sound"), upload(ann, "ours.txt", OURS)
    assert {refusal(reply) for reply in replies} == {(403, "panel_locked")}
