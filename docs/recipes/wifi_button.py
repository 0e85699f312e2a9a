"""A Wi-Fi button: claim a seat once, keep its token, and send presses.

    python3 wifi_button.py 10.42.0.1:8080 1234 Ann

Each line of input is a button's number. On a real board, call `press` when a pin changes.
"""

import json
import sys
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

ADDRESS, CODE, NAME = sys.argv[1:]
TOKEN_FILE = Path("button-token.txt")


def post(path, body, token=""):
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
    request = Request(f"http://{ADDRESS}/api/v1{path}", json.dumps(body).encode(), headers)
    try:
        with urlopen(request, timeout=5) as response:
            return response.status, json.load(response)
    except HTTPError as refusal:
        return refusal.code, json.load(refusal)


def press(button):
    token = TOKEN_FILE.read_text() if TOKEN_FILE.exists() else ""
    status, reply = post("/press", {"button": button}, token)
    if status == 401:  # The first press, or a new party.
        status, reply = post("/seats", {"name": NAME, "code": CODE})
        if status == 200:
            TOKEN_FILE.write_text(reply["token"])
            status, reply = post("/press", {"button": button}, reply["token"])
    return "ok" if status == 200 else reply["message"]


for line in sys.stdin:
    try:
        print(press(int(line)), flush=True)
    except OSError as error:
        print(f"Can't reach the host: {error}", flush=True)
