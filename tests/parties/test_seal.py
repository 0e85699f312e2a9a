"""The watch that the offline party is played under sees what it should."""

import subprocess
import sys

from rig.sealed import Seal

# In a child process, through libc, to a server of its own.
NATIVE_CONNECT = """
import ctypes, os, pathlib, socket, struct
server = socket.create_server(("127.0.0.1", 0))
if not os.fork():
    address, port = server.getsockname()
    place = struct.pack("=HH4s8x", socket.AF_INET, socket.htons(port), socket.inet_aton(address))
    client = socket.socket()
    ctypes.CDLL(None).connect(client.fileno(), place, len(place))
    (pathlib.Path.home() / "device-id").touch()
"""


def test_the_seal_sees_native_code_in_a_child(tmp_path):
    seal = Seal(tmp_path)
    subprocess.run([*seal.prefix, sys.executable, "-c", NATIVE_CONNECT], env=seal.env(), check=True)
    [attempt] = seal.attempts()
    assert "connect(" in attempt and "127.0.0.1" in attempt
    assert seal.files_left() == ["device-id"]
