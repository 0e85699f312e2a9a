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

install_hotspot() {
    local password firmware LC_ALL=C
    # A second run keeps the password, which may be on a sticker by now.
    password=${HOTSPOT_PASSWORD:-$(hotspot_password)}
    password=${password:-$(head -c 999 /dev/urandom | tr -dc a-km-z | cut -c 1-10)}
    [[ $password =~ ^[[:print:]]{8,63}$ && $password != *\\* && $password != " "* ]] ||
        fail "HOTSPOT_PASSWORD takes 8 to 63 ASCII characters, with no \\ and no space at the start."
    if [ -z "$DESTDIR" ]; then
        command -v nmcli >/dev/null ||
            fail "The hotspot needs NetworkManager, which Raspberry Pi OS has had since Bookworm."
        need_packages dnsmasq-base  # It gives phones their addresses.
    fi

    # NetworkManager ignores a file that other users can read.
    privileged install -D -m 600 /dev/null "$HOTSPOT_FILE"
    privileged tee "$HOTSPOT_FILE" >/dev/null <<END
[connection]
id=party-host
type=wifi
interface-name=wlan0
# Below the Pi's known networks, so it starts only when none of them is in reach.
autoconnect-priority=-5

[wifi]
mode=ap
band=bg
ssid=$HOTSPOT_NAME

[wifi-security]
key-mgmt=wpa-psk
proto=rsn;
pairwise=ccmp;
group=ccmp;
# 1 is "disable". Otherwise WPA3 may be offered too, and some phones then fail to join.
pmf=1
psk=$password

[ipv4]
method=shared
address1=$HOTSPOT_ADDRESS/24

[ipv6]
method=disabled
END
    if firmware=$(minimal_firmware); then alternatives --set $FIRMWARE "$firmware"; fi
    if systemd_is_running; then as_root nmcli connection reload; fi
}

describe_hotspot() {
    say "The hotspot is $HOTSPOT_NAME, with the password: $(hotspot_password)" \
        "It starts at boot when no known network is in reach. Guests open http://$HOTSPOT_ADDRESS:8080"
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
