"""The quick parts of scripts/build-image. scripts/prove-image runs all of it, outside CI."""

import lzma
import os
import sys

import pytest

TRIXIE = "console=tty1 root=PARTUUID=5ea7ed01-02 fsck.repair=yes rootwait resize"
BOOKWORM = "console=tty1 root=PARTUUID=5ea7ed01-02 rootwait init=/usr/lib/firstboot\r"
PI_OS = ("etc/fstab", "usr/lib/ld-linux-aarch64.so.1", "usr/bin/nmcli")


@pytest.fixture(autouse=True)
def disk_tools(monkeypatch):
    monkeypatch.setenv("PATH", f"{os.environ['PATH']}:/usr/sbin:/sbin")


@pytest.fixture
def make_image(run, tmp_path):
    """A tiny image in Pi OS's layout, whose system has these files, all empty."""

    def make_image(files, cmdline=TRIXIE):
        image, root = tmp_path / "pi os.img", tmp_path / "root"
        for name in files:
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).touch()
        run("truncate", "--size=6M", image)
        run("sfdisk", image, input="label: dos\n1MiB, 1MiB, c\n2MiB, , 83\n")
        run("mformat", "-i", f"{image}@@1M", "-T", "2048")
        run("mcopy", "-i", f"{image}@@1M", "-", "::/cmdline.txt", input=f"{cmdline}\n")
        run("mkfs.ext4", "-E", f"offset={2 << 20}", "-d", root, image, "4M")
        return image

    return make_image


@pytest.fixture
def refusal(checkout, run, tmp_path):
    def refusal(*words):
        command = (checkout / "scripts/build-image", "--output", tmp_path / "out/card.img", *words)
        said = run(*command, status=2).stderr
        assert list(tmp_path.glob("out/*")) == []
        return said

    return refusal


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (["etc/fstab", "usr/bin/nmcli"], "not 64-bit"),
        (PI_OS[:2], "Bookworm or later"),
        ([*PI_OS, "opt/party-host/README.md"], "has Party Host already"),
        (["holiday.jpg"], "not a Raspberry Pi OS image"),
    ],
)
def test_the_wrong_system_is_refused_with_the_cause(make_image, refusal, files, cause):
    assert cause in refusal(make_image(files))


def test_a_download_is_unpacked_unless_it_was_cut_short(make_image, refusal, tmp_path):
    packed = lzma.compress(make_image(["etc/fstab"]).read_bytes(), preset=0)
    download = tmp_path / "download.img.xz"
    download.write_bytes(packed)
    assert "not 64-bit" in refusal(download)
    download.write_bytes(packed[:-100])
    assert "its download finished" in refusal(download)


def test_a_mistaken_command_loses_nothing(refusal, tmp_path):
    page = tmp_path / "page.img"
    page.write_text("<html>")
    assert "not a Raspberry Pi OS image" in refusal(page)
    assert "would replace" in refusal(page, "--output", page)
    assert "must end in" in refusal(page, "--output", tmp_path / "card.zip")
    assert "Can't read" in refusal(tmp_path / "missing.img")
    assert "Usage" in refusal() and "Usage" in refusal(page, "--store")
    assert page.read_text() == "<html>"


@pytest.mark.parametrize("cmdline", [TRIXIE, BOOKWORM])
def test_the_boot_drive_has_no_first_boot_steps_and_no_login(checkout, run, make_image, cmdline):
    image = make_image(PI_OS, cmdline)
    drive = ("-i", f"{image}@@1M")
    for name in ("ssh", "userconf.txt", "user-data"):
        run("mcopy", *drive, "-", f"::/{name}", input="pi")
    steps = '. scripts/setup.sh; . scripts/image/card.sh; check_base "$0"; prepare_boot_drive "$0"'
    run("bash", "-euc", steps, image, cwd=checkout)
    words = run("mtype", *drive, "::/cmdline.txt").stdout
    assert words == "console=tty1 root=PARTUUID=5ea7ed01-02 rootwait fsck.repair=yes\n"
    files = run("mdir", *drive, "-/b").stdout.split()
    assert sorted(files) == ["::/cmdline.txt", "::/party-host/", "::/party-host/README.txt"]


def test_the_notices_hold_each_librarys_own_text(checkout, run):
    script = "import notices, importlib.metadata as m; print(*notices.library(m.distribution(%r)))"
    env = os.environ | {"PYTHONPATH": f"{checkout}/scripts/image:{checkout}"}
    assert "GNU LESSER GENERAL" in run(sys.executable, "-Bc", script % "soxr", env=env).stdout
    ours = run(sys.executable, "-Bc", script % "party-host", env=env, status=1)
    assert "no licence text" in ours.stderr
