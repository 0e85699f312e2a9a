#!/bin/bash
# Usage: rig/stand_in.sh DEBIAN_TAR IMAGE
# Lays Debian arm64 out as pi-gen lays out Raspberry Pi OS, for scripts/prove-image. It needs root.
# Unlike Pi OS it has a password and SSH, so that the proof can see build-image close them.
set -euo pipefail
tar=$1 image=$2
root=$(mktemp -d "$image.root.XXXX")
trap 'rm -rf "$root" "$image.part"' EXIT
DISK=5ea7ed01 BOOT_START=8 SYSTEM_START=520 # In megabytes.

tar --extract --file "$tar" --directory "$root" --numeric-owner --xattrs
chmod 755 "$root"
mkdir "$root/boot/firmware"
cat >"$root/etc/fstab" <<END
proc /proc proc defaults 0 0
PARTUUID=$DISK-01 /boot/firmware vfat defaults 0 2
PARTUUID=$DISK-02 / ext4 defaults,noatime 0 1
END
echo raspberrypi >"$root/etc/hostname"
printf '127.0.0.1 localhost\n127.0.1.1 raspberrypi\n' >"$root/etc/hosts"
echo uninitialized >"$root/etc/machine-id"
: >"$root/etc/resolv.conf"
printf '[main]\nWirelessEnabled=false\n' >"$root/var/lib/NetworkManager/NetworkManager.state"
chroot "$root" useradd --create-home --groups sudo --password "$(openssl passwd -6 "$RANDOM")" pi
cat >"$root/usr/lib/systemd/system/userconfig.service" <<END
[Unit]
Description=A wizard that waits for a keyboard
[Service]
Type=oneshot
ExecStart=/usr/bin/sleep infinity
[Install]
WantedBy=multi-user.target
END
systemctl --quiet --root "$root" enable userconfig.service ssh.service

system=$(($(du -sm --apparent-size "$root" | cut -f1) * 6 / 5 + 200))
truncate --size $((SYSTEM_START + system))M "$image.part"
sfdisk --quiet "$image.part" <<END
label: dos
label-id: 0x$DISK
${BOOT_START}MiB, $((SYSTEM_START - BOOT_START))MiB, c
${SYSTEM_START}MiB, , 83
END
mkfs.vfat -n bootfs -F 32 -s 1 --offset $((BOOT_START * 2048)) "$image.part" \
    $(((SYSTEM_START - BOOT_START) * 1024)) &>/dev/null
boot=(mcopy -i "$image.part@@${BOOT_START}M")
"${boot[@]}" "$root"/boot/vmlinuz-* ::/kernel8.img
"${boot[@]}" "$root"/boot/initrd.img-* ::/initramfs8
"${boot[@]}" - ::/cmdline.txt <<<"console=serial0,115200 console=tty1 root=PARTUUID=$DISK-02 rootfstype=ext4 fsck.repair=yes rootwait resize"
"${boot[@]}" - ::/user-data <<<"#cloud-config"
mkfs.ext4 -q -L rootfs -O ^huge_file,^64bit -E offset=$((SYSTEM_START << 20)) -d "$root" "$image.part" ${system}M
mv "$image.part" "$image"
