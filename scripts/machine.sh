# shellcheck shell=bash
# What lets the service change the Wi-Fi, power off and read USB sticks: see machine/helper.py.

MACHINE=$CHECKOUT/scripts/machine
MACHINE_HELPER=$DESTDIR/usr/local/libexec/party-host-machine
STICK_RULES=$DESTDIR/etc/udev/rules.d/90-party-host-sticks.rules

machine_systemctl() { privileged systemctl --quiet ${DESTDIR:+--root="$DESTDIR"} "$@"; }

install_machine_unit() {
    local unit
    unit=$(<"$MACHINE/$1")
    privileged mkdir -p "$DESTDIR/etc/systemd/system"
    privileged tee "$DESTDIR/etc/systemd/system/$1" <<<"${unit//@USER@/"${SERVICE_USER:-$OWNER}"}" >/dev/null
    [[ $1 == *@.service ]] || machine_systemctl enable "$1"
}

remove_machine_unit() {
    [ -e "$DESTDIR/etc/systemd/system/$1" ] || return 0
    [[ $1 == *@.service ]] || machine_systemctl disable "$1"
    privileged rm "$DESTDIR/etc/systemd/system/$1"
}

install_machine() {
    [ -n "$DESTDIR" ] || need_packages iw tzdata
    # Root runs a copy, since the host's user can write to the checkout.
    privileged install -D -m 755 "$MACHINE/helper.py" "$MACHINE_HELPER"
    privileged install -D -m 644 "$MACHINE/${STICK_RULES##*/}" "$STICK_RULES"
    install_machine_unit party-host-machine@.service
    install_machine_unit party-host-machine.socket
    install_machine_unit party-host-radio.service
}

# The networks that the Pi has joined stay, or it might drop off the one that you are using.
remove_machine() {
    [ -e "$MACHINE_HELPER" ] || return 0
    if systemd_is_running; then as_root systemctl stop party-host-machine.socket; fi
    for unit in machine.socket machine@.service radio.service hotspot.service; do
        remove_machine_unit "party-host-$unit"
    done
    privileged rm -rf "$MACHINE_HELPER" "$STICK_RULES" "$DESTDIR/var/lib/party-host-machine"
}
