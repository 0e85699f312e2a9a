"""Importing this loads what every `WarmHost` inherits: the program, its wording and its cards."""

import gc

import host.__main__
import host.commands.play
import host.remotes.web  # noqa: F401
import rig.warm  # noqa: F401
from host.testing import Driver

Driver("two-some").say("ready")
gc.freeze()  # Otherwise each fork's first collection would copy all of it.
