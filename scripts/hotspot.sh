# shellcheck shell=bash
# The Pi's own Wi-Fi network, for scripts/install-appliance.

HOTSPOT_NAME=PartyHost
HOTSPOT_ADDRESS=10.42.0.1
HOTSPOT_FILE=$DESTDIR/etc/NetworkManager/system-connections/party-host.nmconnection
# Pi OS has two firmwares for the Wi-Fi of a Pi 4 or 5. The "minimal" one takes more phones.
FIRMWARE=cyfmac43455-sdio.bin

alternatives() { privileged update-alternatives --quiet ${DESTDIR:+--root "$DESTDIR"} "$@"; }

minimal_firmware() { alternatives --list $FIRMWARE 2>/dev/null | grep minimal; }

hotspot_password() {
    privileged sed -n 's/^psk=//p' "$HOTSPOT_FILE" 2>/dev/null || true
}

use_minimal_firmware() {
    local firmware
    if firmware=$(minimal_firmware); then alternatives --set $FIRMWARE "$firmware"; fi
}

install_hotspot() {
    local password=${HOTSPOT_PASSWORD:-} LC_ALL=C
    [[ -z $password || ($password =~ ^[[:print:]]{8,63}$ && $password != *\\* && $password != " "*) ]] ||
        fail "HOTSPOT_PASSWORD takes 8 to 63 ASCII characters, with no \\ and no space at the start."
    if [ -z "$DESTDIR" ]; then
        command -v nmcli >/dev/null ||
            fail "The hotspot needs NetworkManager, which Raspberry Pi OS has had since Bookworm."
        need_packages dnsmasq-base  # It gives phones their addresses.
    fi
    printf %s "$password" |
        privileged env DESTDIR="$DESTDIR" python3 -I "$CHECKOUT/scripts/machine/helper.py" make-hotspot
    use_minimal_firmware
    if systemd_is_running; then as_root nmcli connection reload; fi
}

# For an image, whose cards must not share a password. It needs install_machine too.
install_hotspot_at_boot() {
    install_machine_unit party-host-hotspot.service
    use_minimal_firmware
}

describe_hotspot() {
    say "The hotspot is $HOTSPOT_NAME, with the password: $(hotspot_password)" \
        "It starts when no known network is in reach. Guests open http://$HOTSPOT_ADDRESS:8080"
    if minimal_firmware >/dev/null; then
        say "After a restart it takes up to 19 phones."
    else
        say "Warning: the minimal Wi-Fi firmware isn't here, so it may take only 7 phones."
    fi
}

remove_hotspot() {
    [ -e "$HOTSPOT_FILE" ] || return 0
    privileged rm "$HOTSPOT_FILE"
    if minimal_firmware >/dev/null; then alternatives --auto $FIRMWARE; fi
    if systemd_is_running; then as_root nmcli connection reload; fi
    say "Removed the hotspot."
}
