"""The package installs on a Pi with no compiler, and runs away from its checkout."""

import json
import sys
import sysconfig
import tomllib
import zipfile

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.marks import long

pytestmark = pytest.mark.slow

PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")
SYSTEMS = {  # The processor, Python, and glibc 2.N.
    "pi-bookworm": ("aarch64", "3.11", 36),
    "pi-trixie": ("aarch64", "3.13", 41),
    "pc-ubuntu": ("x86_64", "3.12", 39),
}


@pytest.fixture(scope="module")
def pure_wheels(tmp_path_factory, run):
    """Vosk needs srt, which is published only as source. It must build with no compiler."""
    folder = tmp_path_factory.mktemp("wheels")
    run(*PIP, "wheel", "--no-deps", "--wheel-dir", folder, "srt")
    [wheel] = folder.iterdir()
    assert wheel.name.endswith("-none-any.whl")
    return folder


@pytest.mark.parametrize("system", ["pi-trixie", long("pi-bookworm"), long("pc-ubuntu")])
def test_every_dependency_is_pinned_to_a_wheel(checkout, run, pure_wheels, tmp_path, system):
    machine, python, glibc = SYSTEMS[system]
    constraints = checkout / "constraints.txt"
    project = tomllib.loads((checkout / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    wanted = {*project["dependencies"], *extras["piper"], *extras["gpio"]}
    platforms = [f"manylinux_2_{minor}_{machine}" for minor in range(17, glibc + 1)]
    resolve = (
        *(*PIP, "install", "--dry-run", "--ignore-installed", "--report=-", "--target", tmp_path),
        *("--only-binary=:all:", "--find-links", pure_wheels, "--python-version", python),
        *(f"--platform={platform}" for platform in (*platforms, f"manylinux2014_{machine}")),
        *("--constraint", constraints),
    )
    pi = {"python_version": python, "python_full_version": f"{python}.2", "extra": ""}
    pi["platform_machine"] = machine

    # pip reads markers as this machine would, so add what only the Pi needs until nothing is new.
    while True:
        report = json.loads(run(*resolve, *wanted).stdout)["install"]
        found = {canonicalize_name(item["metadata"]["name"]): item for item in report}
        needs = [
            Requirement(n) for item in report for n in item["metadata"].get("requires_dist", ())
        ]
        missing = {
            f"{need.name}{need.specifier}"
            for need in needs
            if canonicalize_name(need.name) not in found and need.marker.evaluate(pi)
        }
        if not missing:
            break
        wanted |= missing

    for name in ("vosk", "onnxruntime", "numpy", "piper-tts"):
        assert found[name]["download_info"]["url"].endswith(f"{machine}.whl")
    pins = (line for line in constraints.read_text().splitlines() if not line.startswith("#"))
    assert found.keys() <= {canonicalize_name(Requirement(pin).name) for pin in pins}


@pytest.mark.parametrize("libraries", ["borrowed", long("installed")])
def test_a_built_wheel_plays_outside_the_checkout(checkout, run, tmp_path, libraries):
    run(sys.executable, "-m", "build", "--outdir", tmp_path, checkout)  # By way of the sdist.
    [wheel] = tmp_path.glob("*.whl")
    files = (path for path in (checkout / "host").rglob("*") if path.is_file())
    shipped = {str(path.relative_to(checkout)) for path in files if path.suffix != ".pyc"}
    with zipfile.ZipFile(wheel) as archive:
        assert shipped - set(archive.namelist()) == set()

    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    install = (*PIP, "--python", tmp_path / "venv/bin/python", "install", "--no-compile", wheel)
    run(*install, *["--no-deps"] * (libraries == "borrowed"))
    if libraries == "borrowed":  # Python reads no .pth file there, so the checkout stays unseen.
        [own] = tmp_path.glob("venv/lib/*/site-packages")
        (own / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    game = run(
        *(tmp_path / "venv/bin/party-host", "play", "two-some", "--players", "Ann,Ben"),
        *("--input", "keys", "--output", "text", "--no-web", "--once"),
        *("--transcript", "transcript.jsonl"),
        input="ready\ndifferent\n" * 12,
        cwd=tmp_path,
        env={"HOME": str(tmp_path), "LANG": "C.UTF-8"},
    )
    events = map(json.loads, (tmp_path / "transcript.jsonl").read_text().splitlines())
    [over] = [event for event in events if event["event"] == "over"]
    assert over["penalty_cards"] == 0, game.stdout
