"""Wi-Fi, power and the report in a running host, with the real root helper on a pretend radio."""

import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.fake_pi import HOME, FakePi
from tests.remotes.party import CODE, eventually, refusal

MARKUP = HOME | {"name": "<img src=x> Zoë's"}


@pytest.fixture
def pi(tmp_path):
    pi = FakePi(tmp_path / "pi")
    with pi.listen() as server:
        yield pi
        server.shutdown()


def test_only_the_appliance_and_only_its_first_seat(shared_party):
    ann, ben = shared_party.claim("Ann"), shared_party.claim("Ben")
    assert not ann.get("/panel/levels").json()["appliance"]
    for seat, expected in ((ann, (409, "no_appliance")), (ben, (403, "first_seat_only"))):
        replies = (
            *(seat.get(path) for path in ("/panel/wifi", "/panel/wifi/nearby")),
            *(seat.post(path, sure="yes") for path in ("/panel/hotspot", "/panel/turn-off")),
            seat.post("/panel/wifi/country", country="GB"),
            seat.post("/panel/wifi/join", name="Home", country="GB"),
        )
        assert {refusal(reply) for reply in replies} == {expected}
    assert refusal(ben.get("/panel/report")) == (403, "first_seat_only")


@pytest.mark.slow
def test_a_seat_can_be_taken_again_once_the_hosts_address_has_changed(start, tmp_path):
    (address := tmp_path / "address").write_text("10.42.0.1:8080")
    moving = (
        "import sys, pathlib, host.__main__, host.remotes.web.server as server;"
        f"server.address_of = lambda *_: pathlib.Path({str(address)!r}).read_text();"
        "host.__main__.main(sys.argv[2:])"
    )
    party = start("two-some", prefix=(sys.executable, "-c", moving))
    ann, ben = party.claim("Ann"), party.claim("Ben")

    def claim(name):
        return party.post("/seats", name=name, code=CODE)

    with ann.stream() as views:
        next(views)
    assert refusal(claim("Ann")) == (409, "seat_taken")
    with ben.stream():
        address.write_text("192.168.1.7:8080")
        eventually(lambda: claim("ann").is_success)
        assert refusal(claim("Ben")) == (409, "seat_taken"), "his phone is still here"
    assert refusal(claim("Ann")) == (409, "seat_taken")
    assert party.view()["first_seat"] == "Ann"


@pytest.mark.slow
def test_asked_aloud_it_gives_the_password_without_logging_it_and_turns_off(start, pi):
    party = start("two-some", "--input", "keys", env=pi.env)
    party.host.type("hey host, hotspot")
    spelt = ", ".join(pi.ask("status")["hotspot"]["password"][:4])
    eventually(lambda: "called PartyHost" in party.host.output)
    assert spelt in party.host.said() and spelt not in party.host.output
    party.host.type("hey host, join the wifi")
    eventually(lambda: "Wi-Fi and power" in party.host.output)
    party.host.type("hey host, turn yourself off")
    party.host.type("yes")
    eventually(lambda: not pi["powered"])


@pytest.mark.slow
def test_an_owner_joins_the_wifi_gets_a_report_and_turns_off(start, pi, screens, tmp_path):
    pi.set(routers=[HOME, MARKUP])
    (stick := pi.root / "media/sda1").mkdir(parents=True)
    (stick / "for Priya.csv").write_text("text,rating\nnapping,Kwame\n")
    (stick / "quirks.txt").write_text("napping at weddings\n")
    party = start("two-some", env=pi.env)
    phone = screens.phone(party, "Ann")
    page = phone.page
    phone.tap("More")
    phone.tap("Wi-Fi and power")
    expect(page.locator("#hotspot-password")).to_have_text(pi.ask("status")["hotspot"]["password"])
    phone.tap(MARKUP["name"])
    page.get_by_label("Country").select_option(label="New Zealand")
    eventually(lambda: pi["country"] == "NZ")
    for password, news in (("wrong horse", "didn't take"), ("correct horse", "on your Wi-Fi")):
        page.get_by_label("Its password").fill(password)
        phone.tap("Join")
        phone.tap("Yes, join")
        expect(page.locator("#wifi-news")).to_contain_text(news)
    expect(page.locator("#wifi-state bdi")).to_have_text(MARKUP["name"])
    assert "My hotspot is back" in party.host.said()
    assert page.evaluate("machine.scrollWidth") <= phone.width

    page.keyboard.press("Escape")
    eventually(lambda: "for Priya.csv, row 2" in party.host.said())
    phone.tap("Sound and decks")
    expect(page.locator("#decks li")).to_have_text(["quirks.txtOn the USB stickPreview"])
    with page.expect_download() as download:
        phone.tap("Download a report")
    report = Path(download.value.path()).read_text()
    faults = (tmp_path / "host0/data/faults.log").read_text()
    assert "Priya" in faults and "Kwame" in faults
    assert all(words in report for words in ("wrong_password", "is left out", "country is NZ"))
    assert not any(word in report for word in ("Priya", "Kwame", "napping"))
    everything = report + faults + party.host.output + pi.commands
    assert "horse" not in everything and "Zo" not in everything

    page.keyboard.press("Escape")
    phone.tap("Wi-Fi and power")
    phone.tap("Turn the host off")
    phone.tap("Yes, turn it off")
    eventually(lambda: not pi["powered"])
