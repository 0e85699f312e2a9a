"""The real root helper behind a socket, with nothing on its path but pretend programs.

Run as nmcli, iw or systemctl, this file acts on a pretend radio, whose state is in a JSON file.
"""

import json
import os
import sys
from pathlib import Path

HELPER = Path(__file__).resolve().parents[1] / "scripts/machine/helper.py"
PROFILES = "etc/NetworkManager/system-connections"
SUITES = {"wpa2": "PSK", "both": "PSK SAE", "wpa3": "SAE", "office": "IEEE 802.1X"}
HOME = {"name": "Home", "security": "wpa2", "password": "correct horse"}


class FakePi:
    """It starts on its hotspot, with no country, and with one router in reach."""

    def __init__(self, root):
        self.root, self._file = root, root / "radio.json"
        (root / "bin").mkdir(parents=True)
        for name in ("nmcli", "iw", "systemctl"):
            (root / "bin" / name).write_text(
                f"#!{sys.executable} -IS\n{Path(__file__).read_text()}"
            )
            (root / "bin" / name).chmod(0o755)
        self._helpers_env = {"PATH": str(root / "bin"), "DESTDIR": str(root)}
        state = {"radio": True, "up": "party-host", "country": "00", "sae": False, "phones": 0}
        self._file.write_text(json.dumps({**state, "routers": [HOME], "powered": True}))
        self.helper("ensure-hotspot")

    def __getitem__(self, key):
        return json.loads(self._file.read_text())[key]

    def set(self, **changes):
        _save(self._file, json.loads(self._file.read_text()) | changes)

    @property
    def commands(self):
        return (self.root / "commands").read_text()

    @property
    def profiles(self):
        return sorted((self.root / PROFILES).glob("*.nmconnection"))

    def helper(self, *args, **streams):
        import subprocess

        command = [sys.executable, "-I", HELPER, *args]
        return subprocess.run(command, env=self._helpers_env, check=True, **streams)

    def ask(self, do, **details):
        request = json.dumps({"do": do, **details})
        return json.loads(self.helper(input=request, text=True, capture_output=True).stdout)

    def listen(self):
        """Starts the helper for each connection, as systemd does. Returns the server."""
        import socketserver
        import threading

        def handle(connection, *_):
            self.helper(stdin=connection, stdout=connection)

        server = socketserver.ThreadingUnixStreamServer(str(self.root / "socket"), handle)
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        return server

    @property
    def env(self):
        """What the service's unit sets."""
        return os.environ | {
            "PARTY_HOST_APPLIANCE": "1",
            "PARTY_HOST_MACHINE": str(self.root / "socket"),
            "PARTY_HOST_BOOT": str(self.root / "boot"),
            "PARTY_HOST_STICKS": str(self.root / "media"),
        }


def _save(file, state):
    draft = file.with_suffix(f".{os.getpid()}")
    draft.write_text(json.dumps(state))
    draft.replace(file)


def _profiles(root):
    found = {}
    for file in sorted((root / PROFILES).glob("*.nmconnection")):
        keys = dict(row.split("=", 1) for row in file.read_text().split("\n") if "=" in row)
        if keys["ssid"].endswith(";"):
            keys["ssid"] = bytes(map(int, keys["ssid"][:-1].split(";"))).decode()
        parts = keys.get("psk", "").split("\\\\")
        keys["psk"] = "\\".join(part.replace("\\s", " ") for part in parts)
        found[keys.get("uuid", keys["id"])] = keys
    return found


def _scanned(router):
    """As iw prints it."""
    name = "".join(
        chr(o) if 32 <= o < 127 and o != 92 else f"\\x{o:02x}" for o in router["name"].encode()
    )
    suites = SUITES.get(router["security"])
    return (
        f"BSS 02:00:00:00:00:01(on wlan0)\n\tcapability: ESS{' Privacy' * bool(suites)} (0x0411)\n"
        f"\tsignal: -{router.get('weakness', 60)}.00 dBm\n\tSSID: {name}\n"
        + f"\tRSN:\t * Version: 1\n\t\t * Authentication suites: {suites}\n"
        * bool(suites)
    )


def _connect(state, key, profile):
    """Returns nmcli's complaint, if any. The old connection goes either way."""
    state["up"] = None
    router = next((r for r in state["routers"] if r["name"] == profile["ssid"]), None)
    if not state["radio"]:
        return "No suitable device found for this connection"
    if key != "party-host":
        if router is None:
            return "The Wi-Fi network could not be found"
        scheme = {"wpa3": "sae", "open": None}.get(router["security"], "wpa-psk")
        if (profile.get("key-mgmt"), profile["psk"]) != (scheme, router.get("password", "")):
            return "Secrets were required, but not provided"
    state["up"] = key
    return None


def _act(root, words):
    with (root / "commands").open("a") as commands:
        print(*words, file=commands)
    before = (root / "radio.json").read_text()
    state, profiles, complaint = json.loads(before), _profiles(root), None
    match words:
        case ["nmcli", "--terse", "--fields", "UUID,TYPE,STATE,NAME", "connection", "show"]:
            print("0-1:loopback:activated:lo")
            for key, keys in profiles.items():
                print(f"{key}:802-11-wireless:{'activated' * (key == state['up'])}:{keys['id']}")
        case ["nmcli", "--escape", "no", "--get-values", field, "connection", "show", key]:
            value = profiles[key][field.removeprefix("802-11-wireless.")]
            print({"true": "yes", "false": "no"}[value] if "hidden" in field else value)
        case ["nmcli", "--wait", _, "connection", "up", key]:
            complaint = _connect(state, key, profiles[key]) if key in profiles else "unknown"
        case ["nmcli", "radio", "wifi"]:
            print("enabled" if state["radio"] else "disabled")
        case ["nmcli", "radio", "wifi", "on"]:
            state["radio"] = True
        case ["nmcli", "connection", "reload"] | ["iw", "dev", "wlan0", "info"]:
            pass
        case ["iw", "phy"]:
            print("\t\t* [ SAE_OFFLOAD ]: SAE offload support" * state["sae"])
        case ["iw", "reg", "get"]:
            print(f"global\ncountry {state['country']}: DFS-UNSET\n\nphy#0\ncountry 99: DFS-UNSET")
        case ["iw", "reg", "set", country]:
            state["country"] = country
        case ["iw", "dev", "wlan0", "scan", _]:
            print(*(_scanned(r) for r in state["routers"] if not r.get("hidden")), sep="", end="")
        case ["iw", "dev", "wlan0", "station", "dump"]:
            print("Station 02:00:00:00:00:02 (on wlan0)\n" * state["phones"], end="")
        case ["systemctl", "poweroff"]:
            state["powered"] = False
        case _:
            complaint = "unknown command"
    if state != json.loads(before):
        _save(root / "radio.json", state)
    return complaint and f"Error: Connection activation failed: {complaint}."


if __name__ == "__main__":
    sys.exit(_act(Path(os.environ["DESTDIR"]), [Path(sys.argv[0]).name, *sys.argv[1:]]))
