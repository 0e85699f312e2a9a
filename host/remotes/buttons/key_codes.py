"""Names for the key codes of linux/input-event-codes.h, as on a US keyboard."""

import difflib
import re
from typing import NamedTuple

from host.core.errors import UserError

# The kernel numbers keys along the keyboard's rows. Each run starts at the given code.
RUNS = {
    1: "esc 1 2 3 4 5 6 7 8 9 0 minus equal backspace tab",
    16: "q w e r t y u i o p leftbrace rightbrace enter leftctrl",
    30: "a s d f g h j k l semicolon apostrophe grave leftshift backslash",
    44: "z x c v b n m comma dot slash rightshift kpasterisk leftalt space capslock",
    59: "f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 numlock scrolllock",
    71: "kp7 kp8 kp9 kpminus kp4 kp5 kp6 kpplus kp1 kp2 kp3 kp0 kpdot",
    87: "f11 f12",
    96: "kpenter rightctrl kpslash sysrq rightalt linefeed",
    102: "home up pageup left right end down pagedown insert delete",
    288: " ".join(f"joy{number}" for number in range(1, 17)),  # Encoders that act as joysticks.
    304: "btn_south btn_east btn_c btn_north btn_west btn_z btn_tl btn_tr btn_tl2 btn_tr2",
    314: "btn_select btn_start btn_mode btn_thumbl btn_thumbr",
    544: "btn_dpad_up btn_dpad_down btn_dpad_left btn_dpad_right",
}
LAST_CODE = 767
KEY_CODES = {
    name: code for first, run in RUNS.items() for code, name in enumerate(run.split(), first)
}


class Key(NamedTuple):
    device: int | None  # A place in buttons.key_devices, from 1. None stands for any.
    code: int


def read_key(label: str | int, devices: int) -> Key:
    """From a name, such as "btn_south", or a code, either of which may follow a device's "2:"."""
    device, _, name = (part.strip() for part in str(label).lower().rpartition(":"))
    if device and device not in map(str, range(1, devices + 1)):
        raise UserError(
            f"buttons.keys has {label!r}, but buttons.key_devices lists no device {device}. "
            "Make that a list, with an entry for each encoder."
        )
    name = name.removeprefix("key_")
    if name in KEY_CODES and isinstance(label, str):  # "1" is a key's name, and 1 is a code.
        code = KEY_CODES[name]
    elif not (re.fullmatch("[0-9]{1,3}", name) and 0 < (code := int(name)) <= LAST_CODE):
        nearest = difflib.get_close_matches(name, KEY_CODES, n=1, cutoff=0)[0]
        raise UserError(f"buttons.keys names an unknown key, {label!r}. Did you mean '{nearest}'?")
    return Key(int(device) if device else None, code)
