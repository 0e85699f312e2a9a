#!/bin/bash
# Usage: benchmarks/emulated_pi.sh ROOT [--piper MODELS]
# Runs benchmarks/speech_path.py on the aarch64 wheels, on an emulated Cortex-A72. That shows that
# they work, and says nothing about speed. ROOT is filled on the first run, and needs no privileges.
# Needs Debian 12, pip, what rig/room.sh needs, and: apt install qemu-user-static
set -euo pipefail
[ $# -gt 0 ] || { sed -n 's/^# //; 2p' "$0" >&2; exit 2; }
mkdir -p "$1"
root=$(realpath "$1")
shift
cd "$(dirname "$0")/.."

unpack_debian() {
    local options=(-qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
        -o "Dir::State=$root/apt" -o "Dir::State::status=$root/apt/status" -o "Dir::Cache=$root/apt")
    mkdir -p "$root"/apt/{lists,archives}/partial "$root/proc"
    touch "$root/apt/status"
    apt-get "${options[@]}" update || true  # Some other source may have nothing for arm64.
    apt-get "${options[@]}" install --download-only --no-install-recommends \
        python3 libstdc++6 libatomic1 libportaudio2 libasound2-plugins libespeak-ng1
    for package in "$root"/apt/archives/*.deb; do dpkg-deb -x "$package" "$root"; done
    # onnxruntime reads this, and qemu would show it the real processor's.
    printf '%s\n' 'processor : 0' 'Features : fp asimd evtstrm crc32 cpuid' 'CPU implementer : 0x41' \
        'CPU architecture: 8' 'CPU variant : 0x0' 'CPU part : 0xd08' 'CPU revision : 3' '' \
        >"$root/proc/cpuinfo"
    touch "$root/unpacked"
}

unpack_wheels() {
    local platforms=(--platform manylinux2014_aarch64 --platform linux_aarch64)
    for glibc in $(seq 17 36); do platforms+=(--platform "manylinux_2_${glibc}_aarch64"); done
    rm -rf "$root/wheels"
    python3 - >"$root/requirements.txt" <<'PYTHON'
import tomllib
project = tomllib.load(open("pyproject.toml", "rb"))["project"]
print(*project["dependencies"], *project["optional-dependencies"]["piper"], sep="\n")
PYTHON
    # srt, which Vosk imports, is plain Python but has no wheel of its own.
    python3 -m pip wheel -q --no-deps --wheel-dir "$root/built" srt
    python3 -m pip install -q --target "$root/wheels" --python-version 3.11 --only-binary :all: \
        --find-links "$root/built" "${platforms[@]}" -r "$root/requirements.txt" -c constraints.txt
    cp constraints.txt "$root/"
}

[ -e "$root/unpacked" ] || unpack_debian
cmp -s constraints.txt "$root/constraints.txt" || unpack_wheels

# The workers are started through this too, since Python takes it for its own executable.
cat >"$root/python" <<SCRIPT
#!/bin/sh
exec qemu-aarch64-static -cpu cortex-a72 -L "$root" -0 "$root/python" -E PYTHONHOME="$root/usr" \\
    "$root/usr/bin/python3.11" "\$@"
SCRIPT
chmod +x "$root/python"
PYTHONPATH=$PWD:$root/wheels exec rig/room.sh "$root/python" -m benchmarks.speech_path "$@"
