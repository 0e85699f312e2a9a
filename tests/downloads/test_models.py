import hashlib
import io
import random
import stat
import subprocess
import sys
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from host.__main__ import main
from host.commands import first_voice
from host.commands.first_voice import VoiceStatus
from host.downloads import fetch, install
from host.downloads.catalogue import JOHN, MEANING, MODELS, VOICE, VOSK, Download

WEIGHTS = random.Random(1).randbytes(300_000)
VOSK_FILES = {**dict.fromkeys(VOSK.files, b"small"), "ivector/final.ie": WEIGHTS}
VOICE_FILES = dict(zip(VOICE.files, (WEIGHTS, b"{}"), strict=True))
JOHN_FILES = dict(zip(JOHN.files, (WEIGHTS[1:], b"{}"), strict=True))
MEANING_FILES = dict(zip(MEANING.files, (WEIGHTS[2:], b"[PAD]"), strict=True))


def zipped(files, top="vosk-model-small/"):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(top + name if isinstance(name, str) else name, content)
    return data.getvalue()


def written(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def contents(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


class Publisher(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        site.requests += 1
        body = site.files[self.path[1:]]
        if site.fault == "missing":
            return self.send_error(404)
        body = {"altered": body[::-1], "padded": body * 3}.get(site.fault, body)
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if site.fault in ("cut", "stall") else body)
        if site.fault == "stall":
            site.stalled.set()
            site.closing.wait()
        return None

    def log_message(self, *_):
        pass


@pytest.fixture
def site(monkeypatch):
    """A local publisher, with the catalogue pointing at it."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Publisher)
    server.files = {"vosk.zip": zipped(VOSK_FILES), **VOICE_FILES, **JOHN_FILES, **MEANING_FILES}
    server.fault, server.requests = None, 0
    server.stalled, server.closing = threading.Event(), threading.Event()
    for model in (VOSK, VOICE, JOHN, MEANING):
        names = ["vosk.zip"] if model is VOSK else model.files
        downloads = tuple(
            Download(
                f"http://127.0.0.1:{server.server_port}/{name}",
                len(server.files[name]),
                hashlib.sha256(server.files[name]).hexdigest(),
            )
            for name in names
        )
        monkeypatch.setitem(MODELS, model.name, model._replace(downloads=downloads))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.closing.set()
    server.shutdown()
    server.server_close()


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "models"


@pytest.fixture
def models(site, folder, capsys):
    def run(*words):
        status = main(["models", *map(str, words), "--set", f"folders.models={folder}"])
        return status, "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize(
    ("name", "files"), [("vosk", VOSK_FILES), ("voice", VOICE_FILES), ("meaning", MEANING_FILES)]
)
def test_get_installs_with_progress_and_list_shows_it(models, folder, name, files):
    assert f"{name:7} not installed" in models("list")[1]
    status, output = models("get", name)
    assert (status, contents(folder / name)) == (0, files)
    assert "100%" in output
    assert MODELS[name].licence in output
    assert [path.name for path in folder.iterdir()] == [name]
    assert f"{name:7} installed" in models("list")[1]


def test_the_voice_is_fetched_again_only_if_it_is_damaged(models, site, folder):
    models("get", "voice")
    assert (models("get", "voice")[0], site.requests) == (0, 2)
    written(folder / "voice", {VOICE.files[0]: WEIGHTS[::-1]})
    models("get", "voice")
    assert contents(folder / "voice") == VOICE_FILES


def test_a_second_voice_goes_beside_the_first_and_says_how_it_is_chosen(models, folder):
    models("get", "voice")
    assert 'piper_voice = "john"' in models("get", "john")[1]
    assert (contents(folder / "voice"), contents(folder / "john")) == (VOICE_FILES, JOHN_FILES)


@pytest.fixture
def first_party(site, folder, monkeypatch):
    monkeypatch.delenv("PARTY_HOST_NO_DOWNLOAD", raising=False)
    words = ["play", "two-some", "--seed", "1", "--set", f"folders.models={folder}"]
    return lambda *more: first_voice.main([*words, *more])


def test_the_first_party_fetches_the_voice_with_progress_and_licence(first_party, folder, capsys):
    written(folder / install.WORKBENCH, VOICE_FILES)  # What a pulled plug may leave.
    assert first_party() == VoiceStatus.HAS_VOICE
    assert contents(folder / "voice") == VOICE_FILES
    assert contents(folder / "meaning") == MEANING_FILES
    output = "".join(capsys.readouterr())
    assert "100%" in output and "public domain" in output and "GPL" in output


def test_the_first_party_keeps_the_owners_own_voice(first_party, site, folder):
    own = {"mine.onnx": b"weights", "mine.onnx.json": b"{}"}
    written(folder / "voice", own)
    written(folder / "meaning", MEANING_FILES)
    assert (first_party(), site.requests) == (VoiceStatus.HAS_VOICE, 0)
    assert contents(folder / "voice") == own


@pytest.mark.parametrize(
    ("words", "declined", "outcome"),
    [
        ([], "1", VoiceStatus.NO_VOICE),
        (["--output", "text"], "", VoiceStatus.NOT_NEEDED),
        (["--set", "speech.vioce=piper"], "", VoiceStatus.NOT_NEEDED),
        (["--config"], "", VoiceStatus.NOT_NEEDED),
    ],
)
def test_the_first_party_fetches_nothing_unwanted(
    first_party, site, monkeypatch, words, declined, outcome
):
    monkeypatch.setenv("PARTY_HOST_NO_DOWNLOAD", declined)
    assert (first_party(*words), site.requests) == (outcome, 0)


def test_the_plain_voice_still_gets_the_encoder(first_party, folder):
    assert first_party("--set", "speech.voice=pyttsx3") == VoiceStatus.NO_VOICE
    assert [path.name for path in folder.iterdir()] == ["meaning"]


@pytest.mark.parametrize("fault", ["missing", "stall", "altered"])
def test_the_first_party_goes_on_when_the_site_fails(first_party, site, folder, monkeypatch, fault):
    site.fault = fault
    if fault == "stall":
        monkeypatch.setattr(fetch, "PROBE_SECONDS", 0.2)
    assert first_party() == VoiceStatus.NO_VOICE
    assert not (folder / "voice").exists()


def test_an_incomplete_model_is_shown_and_replaced(models, folder):
    written(folder / "vosk", {"am/final.mdl": b"left over"})
    assert "incomplete" in models("list")[1]
    models("get", "vosk")
    assert contents(folder / "vosk") == VOSK_FILES


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("cut", "stops after"),
        ("altered", "checksum"),
        ("padded", "checksum"),
        ("missing", "404"),
        ("stall", "timed out"),
    ],
)
def test_a_failed_download_keeps_what_was_there(models, site, folder, monkeypatch, fault, cause):
    models("get", "vosk")
    before = contents(folder)
    site.fault = fault
    if fault == "stall":
        monkeypatch.setattr(fetch, "STALL_SECONDS", 0.2)
    for name in ("voice", "vosk"):
        status, output = models("get", name)
        assert status == 2
        assert cause in output
    assert contents(folder) == before


def test_a_killed_download_installs_nothing_and_is_cleared_away(models, site, folder):
    site.fault = "stall"
    script = (
        "from pathlib import Path; from host.downloads.catalogue import *;"
        "from host.downloads.install import install_download;"
        f"install_download({MODELS['vosk']!r}, Path({str(folder)!r}))"
    )
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.DEVNULL) as process:
        try:
            assert site.stalled.wait(60)
            assert "Another install" in models("get", "voice")[1]
        finally:
            process.kill()
    assert not (folder / "vosk").exists()
    site.fault = None
    assert models("get", "vosk")[0] == 0
    assert [path.name for path in folder.iterdir()] == ["vosk"]


@pytest.mark.parametrize("top", ["", "model/", "download/model/"])
@pytest.mark.parametrize("as_zip", [True, False])
@pytest.mark.parametrize(("name", "files"), [("vosk", VOSK_FILES), ("voice", VOICE_FILES)])
def test_a_local_zip_or_folder_is_recognised(models, folder, tmp_path, name, files, as_zip, top):
    stick = tmp_path / "stick"
    written(stick, {"m.zip": zipped(files, top)}) if as_zip else written(stick / top, files)
    before = contents(stick)
    assert models("get", stick / "m.zip" if as_zip else stick)[0] == 0
    assert contents(folder / name) == files
    assert contents(stick) == before


def test_only_the_voice_is_taken_from_a_folder_of_other_things(models, folder, tmp_path):
    models("get", written(tmp_path / "Downloads", {**VOICE_FILES, "holiday.jpg": b"..."}))
    assert contents(folder / "voice") == VOICE_FILES


def link(name):
    member = zipfile.ZipInfo(name)
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({**VOSK_FILES, "../../../stray": b"x"}), "points outside"),
        (zipped({**VOSK_FILES, link("vosk-model-small/up"): b".."}), "points outside"),
        (zipped({**VOSK_FILES, "zeros": bytes(2_000_000)}), "unpacks to more than"),
        (zipped(VOSK_FILES)[:-5000], "Can't unpack"),
        (zipped(VOSK_FILES).replace(WEIGHTS[99:120], bytes(21)), "Can't unpack"),
        (zipped({"am/final.mdl": b"x", "graph/HCLG.fst": b"x"}), "HCLr.fst"),
        (zipped({}), "no whole model"),
        (zipped({**VOICE_FILES, VOICE.files[0]: WEIGHTS[:999]}), "stops after 999"),
    ],
    ids=["escapes", "link", "huge", "cut", "damaged", "no-grammar", "empty", "cut-voice"],
)
def test_a_bad_zip_installs_nothing(models, tmp_path, monkeypatch, data, cause):
    monkeypatch.setattr(install, "MAX_UNPACKED_BYTES", 1_000_000)
    status, output = models("get", written(tmp_path, {"bad.zip": data}) / "bad.zip")
    assert status == 2
    assert cause in output
    assert list(contents(tmp_path)) == ["bad.zip"]


def test_an_unknown_name_lists_the_known_ones(models):
    status, output = models("get", "whisper")
    assert status == 2
    assert "voice, john, cori, meaning, vosk" in output


def test_a_models_folder_that_cannot_be_made_is_explained(models, folder):
    folder.write_text("a file")
    status, output = models("get", "vosk")
    assert status == 2
    assert "folders.models" in output
