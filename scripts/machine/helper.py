#!/usr/bin/python3 -I
"""All that the host may have done as root: a few fixed requests about Wi-Fi and power.

With no argument it reads one request as a line of JSON, and writes one reply. systemd starts it for
each connection to party-host-machine.socket, which only the host's user can open. It needs nothing
but the standard library, so that root runs no file which that user could change.

A network's name and password go into NetworkManager's own file, and never into a command or a log.
"""

import fcntl
import hashlib
import json
import os
import re
import secrets
import subprocess
import sys
import time
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(os.environ.get("DESTDIR") or "/")
PROFILES = ROOT / "etc/NetworkManager/system-connections"
STATE = ROOT / "var/lib/party-host-machine"
COUNTRIES = Path("/usr/share/zoneinfo/iso3166.tab")

DEVICE = "wlan0"
HOTSPOT = "party-host"
HOTSPOT_FILE = PROFILES / f"{HOTSPOT}.nmconnection"
HOTSPOT_NAME = "PartyHost"
JOIN_SECONDS = 45
MOST_REQUEST_BYTES = 4096

HOTSPOT_PROFILE = """\
[connection]
id={id}
type=wifi
interface-name={device}
# Below the Pi's known networks, so it starts only when none of them is in reach.
autoconnect-priority=-5

[wifi]
mode=ap
band=bg
# Every country allows this channel, so it works before one is chosen.
channel=6
ssid={name}

[wifi-security]
key-mgmt=wpa-psk
proto=rsn;
pairwise=ccmp;
group=ccmp;
# 1 is "disable". Otherwise WPA3 may be offered too, and some phones then fail to join.
pmf=1
psk={password}

[ipv4]
method=shared
address1=10.42.0.1/24

[ipv6]
method=disabled
"""

Json = dict[str, Any]


class Refusal(Exception):
    """Holds a code, for which the host has words."""


class Profile(NamedTuple):
    uuid: str
    is_up: bool
    is_hotspot: bool


def run(*command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env=os.environ | {"LC_ALL": "C.UTF-8"},
        timeout=JOIN_SECONDS + 15,
    )


def write(path: Path, text: str) -> None:
    """Whole or not at all, and private, or NetworkManager would ignore it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(".party-host-draft")
    with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
        file.write(text.encode())
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
    folder = os.open(path.parent, os.O_RDONLY)
    os.fsync(folder)
    os.close(folder)


def profiles() -> list[Profile]:
    listed = run("nmcli", "--terse", "--fields", "UUID,TYPE,STATE,NAME", "connection", "show")
    if listed.returncode:
        raise Refusal("no_radio")
    rows = re.findall(r"^([\w-]+):802-11-wireless:(\w*):(.*)$", listed.stdout, re.MULTILINE)
    return [Profile(key, state == "activated", name == HOTSPOT) for key, state, name in rows]


def setting(profile: Profile, name: str) -> str:
    query = ("--escape", "no", "--get-values", f"802-11-wireless.{name}")
    return run("nmcli", *query, "connection", "show", profile.uuid).stdout.removesuffix("\n")


def bring_up(name: str) -> str:
    """Returns why it failed, or nothing."""
    result = run("nmcli", "--wait", str(JOIN_SECONDS), "connection", "up", name)
    if not result.returncode:
        return ""
    if "Secrets were required" in result.stderr:
        return "wrong_password"
    return "not_found" if "could not be found" in result.stderr else "not_joined"


def hotspot_password() -> str:
    text = HOTSPOT_FILE.read_text(errors="replace") if HOTSPOT_FILE.exists() else ""
    return "".join(re.findall(r"^psk=(.*)$", text, re.MULTILINE)[:1])


def can_wpa3() -> bool:
    return "SAE" in run("iw", "phy").stdout


def status() -> Json:
    up = next((profile for profile in profiles() if profile.is_up), None)
    if run("iw", "dev", DEVICE, "info").returncode:
        raise Refusal("no_radio")
    if run("nmcli", "radio", "wifi").stdout.strip() != "enabled":
        mode = "off"
    else:
        mode = "none" if up is None else "hotspot" if up.is_hotspot else "wifi"
    country = re.search(r"^country (\w\w):", run("iw", "reg", "get").stdout, re.MULTILINE)
    password = hotspot_password()
    return {
        "mode": mode,
        "name": setting(up, "ssid") if up else "",
        "country": country[1] if country and country[1].isalpha() else "",
        "wpa3": can_wpa3(),
        "hotspot": {"name": HOTSPOT_NAME, "password": password} if password else None,
    }


def scan() -> list[Json]:
    """The networks in reach, strongest first. NetworkManager won't look while it is a hotspot."""
    found = run("iw", "dev", DEVICE, "scan", "ap-force")
    if found.returncode:  # Another scan may have been under way.
        found = run("iw", "dev", DEVICE, "scan", "dump")
    networks: dict[str, Json] = {}
    for block in sorted(re.split(r"^BSS ", found.stdout, flags=re.MULTILINE), key=_weakness):
        if ssid := re.search(r"^\tSSID: (.+)$", block, re.MULTILINE):
            octets = ssid[1].encode().decode("unicode_escape").encode("latin-1")
            if name := octets.decode(errors="replace").strip("\0"):
                networks.setdefault(name, {"name": name, "security": _security(block)})
    return list(networks.values())


def _weakness(block: str) -> int:
    signal = re.search(r"^\tsignal: -(\d+)", block, re.MULTILINE)
    return int(signal[1]) if signal else 100


def _security(block: str) -> str:
    suites = " ".join(re.findall(r"^\t\t \* Authentication suites: (.*)", block, re.MULTILINE))
    if "PSK" in suites:
        return "wpa2"
    if "SAE" in suites:
        return "wpa3"
    return "other" if re.search(r"^\tcapability:.* Privacy", block, re.MULTILINE) else "open"


def set_country(country: str) -> None:
    """Pi OS keeps the radio off until it has a country."""
    if not re.fullmatch("[A-Z]{2}", country) or f"\n{country}\t" not in COUNTRIES.read_text(
        "utf-8"
    ):
        raise Refusal("bad_country")
    write(STATE / "country", country)
    run("iw", "reg", "set", country)
    run("nmcli", "radio", "wifi", "on")


def start_hotspot() -> None:
    if not hotspot_password():
        raise Refusal("no_hotspot")
    run("nmcli", "radio", "wifi", "on")
    for _ in range(5):  # A radio that was off takes a moment.
        if not bring_up(HOTSPOT):
            return
        time.sleep(1)
    raise Refusal("hotspot_failed")


def join(name: str, password: str, country: str) -> None:
    """If it fails, the Pi forgets the attempt and goes back to where it was."""
    if not 1 <= len(name.encode()) <= 32:
        raise Refusal("bad_name")
    fits = 8 <= len(password.encode()) <= 63 or re.fullmatch("[0-9a-fA-F]{64}", password)
    if password and not (fits and password.isprintable()):
        raise Refusal("bad_password")
    set_country(country)
    security = next((each["security"] for each in scan() if each["name"] == name), None)
    if security == "other" or (security == "wpa3" and not can_wpa3()):
        raise Refusal(f"{security}_security")
    if security in ("wpa2", "wpa3") and not password:
        raise Refusal("bad_password")

    before = [profile.uuid for profile in profiles() if profile.is_up and not profile.is_hotspot]
    key, stem = (
        str(uuid.uuid4()),
        f"party-host-wifi-{hashlib.sha256(name.encode()).hexdigest()[:12]}",
    )
    older, file = list(PROFILES.glob(f"{stem}-*")), PROFILES / f"{stem}-{key}.nmconnection"
    write(file, _wifi_profile(key, name, password, security))
    fault = "not_joined"
    try:
        run("nmcli", "connection", "reload")
        fault = bring_up(key)
    finally:
        for unwanted in [file] if fault else older:
            unwanted.unlink()
        run("nmcli", "connection", "reload")
        if fault:
            _first_that_works([*before, HOTSPOT])
    if fault:
        raise Refusal(fault)


def _wifi_profile(key: str, name: str, password: str, security: str | None) -> str:
    """The name is written as numbers, so that nothing in it can be taken for a setting."""
    text = (
        f"[connection]\nid=party-host-wifi\nuuid={key}\ntype=wifi\n\n"
        f"[wifi]\nssid={''.join(f'{octet};' for octet in name.encode())}\n"
        f"hidden={'false' if security else 'true'}\n"
    )
    if not password or security == "open":
        return text
    escaped = password.replace("\\", "\\\\").replace(" ", "\\s")
    scheme = "sae" if security == "wpa3" else "wpa-psk"
    return f"{text}\n[wifi-security]\nkey-mgmt={scheme}\npsk={escaped}\n"


def _first_that_works(names: list[str]) -> None:
    for name in names:
        if not bring_up(name):
            return


def rejoin() -> None:
    """Leaves an empty hotspot for a known network. NetworkManager itself would stay for ever."""
    every = profiles()
    known = [profile for profile in every if not profile.is_hotspot]
    if not known or not any(profile.is_hotspot and profile.is_up for profile in every):
        return
    if _has_phones():
        return
    # A radio that shows nothing may just be unable to look, so then every network is tried.
    if near := {each["name"] for each in scan()}:
        known = [p for p in known if setting(p, "ssid") in near or setting(p, "hidden") == "yes"]
    if known and not _has_phones():  # One may have come during the scan.
        _first_that_works([*(profile.uuid for profile in known), HOTSPOT])


def _has_phones() -> bool:
    stations = run("iw", "dev", DEVICE, "station", "dump")
    return bool(stations.returncode or stations.stdout.strip())


def power_off() -> None:
    if run("systemctl", "poweroff").returncode:
        raise Refusal("still_on")


CHANGES: dict[str, Callable[..., None]] = {
    "country": set_country,
    "hotspot": start_hotspot,
    "join": join,
    "rejoin": rejoin,
}


def answer(request: Json) -> Json:
    wish = request.pop("do")
    if wish == "status":
        return status()
    if wish == "scan":
        return {"networks": scan()}
    if wish == "power-off":
        power_off()
        return {}
    STATE.mkdir(parents=True, exist_ok=True)
    with (STATE / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        CHANGES[wish](**request)
    return {}


def serve() -> None:
    try:
        reply = answer(json.loads(sys.stdin.buffer.readline(MOST_REQUEST_BYTES)))
    except Refusal as refusal:
        reply = {"error": str(refusal)}
    except Exception as error:  # Its text might quote the request.
        print(f"A request failed: {type(error).__name__}", file=sys.stderr)
        reply = {"error": "helper_failed"}
    print(json.dumps(reply))


def make_hotspot(password: str = "") -> None:
    """It keeps the password that it has, which may be on a sticker. Digits are easy to dictate."""
    password = password or hotspot_password() or f"{secrets.randbelow(10**12):012}"
    text = HOTSPOT_PROFILE.format(id=HOTSPOT, device=DEVICE, name=HOTSPOT_NAME, password=password)
    write(HOTSPOT_FILE, text)


if __name__ == "__main__":
    match sys.argv[1:]:
        case []:
            serve()
        case ["make-hotspot"]:
            make_hotspot(sys.stdin.read())
        case ["ensure-hotspot"]:
            if not hotspot_password():
                make_hotspot()
        case ["restore-country"]:
            run("iw", "reg", "set", (STATE / "country").read_text())
        case _:
            sys.exit("Usage: party-host-machine [make-hotspot | ensure-hotspot | restore-country]")
