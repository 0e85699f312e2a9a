"""Puts copies of the charades example where Python finds installed games."""

import os
import shutil
from pathlib import Path

CHARADES = Path(__file__).parents[2] / "examples" / "charades"


def install(site, name="charades", entry=None):
    """Returns the package's folder. `name` is also the game's name and title."""
    folder = shutil.copytree(CHARADES / "charades", site / name)
    if name != "charades":
        edit(folder / "game.py", 'name="charades"', f'name="{name}"')
        edit(folder / "game.py", 'title="Charades"', f'title="{name}"')
    about = site / f"{name}-1.dist-info"
    about.mkdir()
    (about / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
    entry = entry or f"{name} = {name}.game:Charades"
    (about / "entry_points.txt").write_text(f"[party_host.games]\n{entry}\n")
    return folder


def edit(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new), "utf-8")


def env_with(site):
    paths = filter(None, (str(site), os.environ.get("PYTHONPATH")))
    return os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
