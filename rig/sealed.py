"""Runs a command with no network, and watches from outside for any attempt to reach one.

strace sees every thread and child, and native code, which a hook inside Python would miss.
"""

import os
import re
import shutil
import subprocess

import pytest

# A network namespace of its own, in which only the loopback interface is up.
NO_ROUTE = (
    *("unshare", "--map-root-user", "--net"),
    *("sh", "-c", 'PATH=$PATH:/usr/sbin ip link set lo up && exec "$@"', "sh"),
)
STRACE = ("strace", "-f", "--seccomp-bpf", "-qq", "-s0", "-e", "signal=none")
CALLS = "trace=connect,sendto,sendmsg,sendmmsg"
# An internet address, or the sockets through which systemd and Avahi would look a name up for it.
REACHING_OUT = re.compile(r"AF_INET|/run/systemd/resolve/|/run/avahi-daemon/")


class Seal:
    """Start the command after `prefix`, with the environment that `env` gives."""

    def __init__(self, folder):
        self._trace, self._home = folder / "strace.txt", folder / "home"
        self._home.mkdir(parents=True)
        self.prefix = (*NO_ROUTE, *STRACE, "-e", CALLS, "-o", str(self._trace))
        if not shutil.which("unshare"):
            pytest.skip("needs: apt install util-linux")
        trial = subprocess.run([*self.prefix, "true"], capture_output=True, text=True)
        if trial.returncode:
            pytest.skip(f"needs strace, ip, user namespaces and ptrace: {trial.stderr.strip()}")

    def env(self, variables=()):
        """Bare, since a developer's or CI's own variables may turn telemetry off."""
        home = {"HOME": str(self._home), "TMPDIR": str(self._home)}
        return {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", **home, **dict(variables)}

    def attempts(self):
        return [call for call in self._trace.read_text().splitlines() if REACHING_OUT.search(call)]

    def files_left(self):
        """In the home folder and the temporary one."""
        files = (path for path in self._home.rglob("*") if path.is_file())
        return [str(path.relative_to(self._home)) for path in files]
