# shellcheck shell=bash
# Reads and writes an image in Pi OS's layout: a FAT boot drive, and then an ext4 system.

# partition_start IMAGE NUMBER: in bytes.
partition_start() { echo $(($(partx --noheadings --output START --nr "$2" "$1") * 512)); }

# on_boot_drive IMAGE MTOOL ARGS...: "::/" is the drive's top folder.
on_boot_drive() { MTOOLS_SKIP_CHECK=1 "$2" -i "$1@@$(partition_start "$1" 1)" "${@:3}"; }

# system_has IMAGE PATH
system_has() {
    [[ $(debugfs -R "stat $2" "$1?offset=$(partition_start "$1" 2)" 2>/dev/null) == Inode:* ]]
}

check_base() {
    if [ "$(partx --noheadings --output SCHEME "$1" 2>/dev/null | xargs)" != "dos dos" ] ||
        ! on_boot_drive "$1" mtype ::/cmdline.txt &>/dev/null || ! system_has "$1" /etc/fstab; then
        fail "That is not a Raspberry Pi OS image, which has a boot drive and one system partition."
    fi
    system_has "$1" /usr/lib/ld-linux-aarch64.so.1 ||
        fail "That system is not 64-bit. Download Raspberry Pi OS Lite (64-bit)."
    system_has "$1" /usr/bin/nmcli ||
        fail "That system has no NetworkManager. Download Raspberry Pi OS Lite, Bookworm or later."
    ! system_has "$1" /opt/party-host ||
        fail "That image has Party Host already. Start from the official Raspberry Pi OS Lite."
}

# Pi OS's first boot grows the system and gives the card a new ID, in three places in turn. A power
# cut between those leaves a card that never starts, so both are switched off.
prepare_boot_drive() {
    local word words kept=()
    read -ra words <<<"$(on_boot_drive "$1" mtype ::/cmdline.txt | tr -d '\r')"
    for word in "${words[@]}"; do
        case $word in
        resize | init=* | systemd.run* | systemd.unit=* | ds=* | fsck.repair=*) ;;
        *) kept+=("$word") ;;
        esac
    done
    echo "${kept[*]} fsck.repair=yes" | on_boot_drive "$1" mcopy -o - ::/cmdline.txt
    # Each of these could give every card the same login or network.
    for word in ssh ssh.txt userconf userconf.txt firstrun.sh custom.toml user-data network-config; do
        on_boot_drive "$1" mdel "::/$word" 2>/dev/null || true
    done
    on_boot_drive "$1" mcopy -so "$CHECKOUT/scripts/image/boot/party-host" ::/
}
