"""faults.log, and the report that is made from it."""

import logging
import threading

import pytest

from host.app import fault_log
from host.app.fault_log import keeping_faults
from host.app.health import write_report
from host.speech.doctor.checks import Check

log = logging.getLogger("host.session.session")


def test_the_log_has_everything_and_the_report_names_nobody(tmp_path, monkeypatch):
    monkeypatch.setattr(threading, "excepthook", lambda _: None)
    with pytest.raises(ValueError, match="Kwame"), keeping_faults(tmp_path):
        try:
            {}["Priya\nOkafor\u2028Smith"]
        except KeyError:
            log.exception("The game failed.")
        log.warning("%s, %s", "secrets.txt", "row 2: talking\r\nin\x85lifts")
        logging.getLogger("a_plug_in").warning("Dev has no cards")
        logging.getLogger("host.speech.devices.device").warning("%s", "Ann's speaker has gone.")
        (thread := threading.Thread(target=int, args=["Maddie"])).start()
        thread.join()
        int("Kwame")
    private = ("Priya", "Okafor", "Smith", "secrets", "talking", "lifts", "Dev", "Maddie", "Kwame")
    kept = (tmp_path / "faults.log").read_text()
    assert all(word in kept for word in (*private, "Traceback"))

    checks = [Check("voice", "warn", "/home/jen/voice.onnx is damaged.", figures={"seconds": 1.5})]
    report = write_report(checks, tmp_path, ["Ann"])
    assert [word for word in (*private, "Ann", "jen", str(tmp_path)) if word in report] == []
    useful = ("The game failed.", "KeyError", "names_nobody", "speaker has gone", "seconds=1.5")
    assert all(words in report for words in useful)


def test_it_is_capped_and_a_repeated_fault_is_written_once(tmp_path, monkeypatch):
    monkeypatch.setattr(fault_log, "MOST_BYTES", 10_000)
    with keeping_faults(tmp_path):
        for number in range(12):
            log.warning("%s", f"{'x' * 100_000} fault {number}.")
        for _ in range(100):
            log.warning("Again.")
    assert sum(file.stat().st_size for file in tmp_path.iterdir()) <= 20_000
    newest = (tmp_path / "faults.log").read_text()
    assert "fault 11." in newest and newest.count("Again.") == 1


def test_a_full_disk_costs_only_the_log(tmp_path, capsys):
    (tmp_path / "faults.log").symlink_to("/dev/full")
    with keeping_faults(tmp_path):
        log.warning("Lost.")
    assert "Traceback" not in capsys.readouterr().err
