# shellcheck shell=bash
# Set-up steps that the scripts share. Each does nothing, and needs no network, once it is done.
# They write only to stderr and never read stdin, since both belong to the command that follows.

if [ "$(uname -s)" != Linux ]; then
    echo "Party Host is Linux only: run it on a Raspberry Pi or another Linux machine." >&2
    exit 2
fi

CHECKOUT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
VENV=$CHECKOUT/.venv

# Under sudo, files in the checkout must still belong to its owner.
OWNER=$(id -un)
if [ "$EUID" = 0 ]; then
    OWNER=$(id -un "$(stat -c %u "$CHECKOUT")" 2>/dev/null || echo root)
fi

say() { printf '%s\n' "$@" >&2; }

fail() {
    say "$@"
    exit 2
}

as_root() {
    if [ "$EUID" = 0 ]; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        fail "This step needs root, and sudo is missing. Run it as root: $*"
    fi
}

as_owner() {
    if [ "$OWNER" = "$(id -un)" ]; then "$@"; else runuser -u "$OWNER" -- "$@"; fi
}

# need_packages DEBIAN_PACKAGE...
need_packages() {
    local package missing=()
    if ! command -v apt-get >/dev/null; then
        [ -d "$VENV" ] || say "This is not Debian, so install your system's equivalents of: $*"
        return
    fi
    for package; do
        if [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" != installed ]; then
            missing+=("$package")
        fi
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    say "Installing ${missing[*]}"
    # One stale source fails the update, yet the packages may well come from the others.
    as_root apt-get -qq update </dev/null >&2 || true
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 \
        install --no-install-recommends "${missing[@]}" </dev/null >&2 ||
        fail "Couldn't install ${missing[*]}. Check the internet connection, and run this again."
}

find_python() {
    local python
    local check='import sys, ensurepip; sys.exit(not (3, 11) <= sys.version_info < (3, 14))'
    for python in ${PYTHON:-python3 python3.13 python3.12 python3.11}; do
        if as_owner "$python" -c "$check" 2>/dev/null; then
            echo "$python"
            return
        fi
    done
    return 1
}

need_venv() {
    local python
    # It also has to be made again after a system upgrade has replaced its Python.
    "$VENV/bin/python" -c 'import pip' 2>/dev/null && return
    find_python >/dev/null || need_packages python3 python3-venv ca-certificates
    python=$(find_python) ||
        fail "Party Host needs Python 3.11, 3.12 or 3.13. Install one, and name it in PYTHON."
    as_owner "$python" -m venv --clear "$VENV" >&2
}

# What the installed packages were made from. A stamp that differs from it is out of date.
project_state() { echo "$CHECKOUT $(cat "$CHECKOUT"/{pyproject.toml,constraints.txt} | cksum)"; }

# is_done NAME [STATE] and mark_done NAME [STATE]
is_done() { [ "$(cat "$VENV/.done-$1" 2>/dev/null)" = "${2:-$(project_state)}" ]; }
mark_done() { as_owner tee "$VENV/.done-$1" <<<"${2:-$(project_state)}" >/dev/null; }

pip_install() {
    say "Installing into .venv: ${*: -1}"
    as_owner "$VENV/bin/python" -m pip install --quiet --disable-pip-version-check \
        --prefer-binary --use-pep517 --constraint "$CHECKOUT/constraints.txt" "$@" </dev/null >&2 ||
        fail "pip failed. Check the internet connection and the free space, and run this again."
}

# need_host [EXTRA,...]: extras that were installed before are kept up to date too.
need_host() {
    local extra extras="" stale=false
    [ "$(getconf LONG_BIT)" = 64 ] ||
        fail "Party Host needs a 64-bit system. Write Raspberry Pi OS Lite (64-bit) to the card."
    need_packages libportaudio2 libatomic1 espeak-ng alsa-utils
    need_venv
    is_done host || stale=true
    for extra in gpio piper test; do
        if [[ ,${1:-}, == *,$extra,* ]] || [ -e "$VENV/.done-extra-$extra" ]; then
            extras+=${extras:+,}$extra
            is_done "extra-$extra" || stale=true
        fi
    done
    $stale || return 0
    pip_install --editable "$CHECKOUT${extras:+[$extras]}"
    # Five processes would otherwise compile it at each start, where they may not write here.
    as_owner "$VENV/bin/python" -m compileall -q "$CHECKOUT/host" >&2 || true
    mark_done host
    for extra in ${extras//,/ }; do mark_done "extra-$extra"; done
}

# Never fatal, since the host can speak without Piper.
try_piper() {
    is_done extra-piper || (PIP_RETRIES=${PIP_RETRIES:-1} need_host piper)
}

# try_human_voice [ARGS OF PLAY]: fetches the sentence encoder too. Never fatal.
# Whatever comes of it, it notes that it has tried.
try_human_voice() {
    local status=0
    as_owner "$VENV/bin/python" -P -m host.commands.first_voice "$@" </dev/null >&2 || status=$?
    [ $status != 3 ] || return 0  # This start needs no voice.
    if [ $status != 0 ] || ! try_piper; then
        say "Warning: the host will use its plain voice. For the human one, with the internet, run:" \
            "  scripts/start models get voice"
    fi
    mark_done voice "tried, with the encoder"
}
