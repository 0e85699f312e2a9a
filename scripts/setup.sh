# shellcheck shell=bash
# Set-up steps that the scripts share. Each does nothing, and needs no network, once it is done.
# They write only to stderr and never read stdin, since both belong to the command that follows.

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

# once NAME COMMAND...: skips COMMAND if it has succeeded for this checkout and pyproject.toml.
once() {
    local stamp=$VENV/.done-$1 state
    state="$CHECKOUT $(cksum <"$CHECKOUT/pyproject.toml")"
    shift
    [ "$(cat "$stamp" 2>/dev/null)" != "$state" ] || return 0
    "$@"
    as_owner tee "$stamp" <<<"$state" >/dev/null
}

pip_install() {
    say "Installing into .venv: ${*: -1}"
    as_owner "$VENV/bin/python" -m pip install --quiet --disable-pip-version-check \
        --prefer-binary --use-pep517 "$@" </dev/null >&2 ||
        fail "pip failed. Check the internet connection and the free space, and run this again."
}

# need_host [EXTRA,...]
need_host() {
    [ "$(getconf LONG_BIT)" = 64 ] ||
        fail "Party Host needs a 64-bit system. Write Raspberry Pi OS Lite (64-bit) to the card."
    need_packages libportaudio2 libatomic1 espeak-ng
    need_venv
    once "host${1:+-$1}" pip_install --editable "$CHECKOUT${1:+[$1]}"
}
