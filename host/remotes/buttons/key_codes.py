"""Names for the key codes of linux/input-event-codes.h, as on a US keyboard."""

import difflib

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
}
KEY_CODES = {
    name: code for first, run in RUNS.items() for code, name in enumerate(run.split(), first)
}


def key_code(name: str) -> int:
    plain = name.lower().removeprefix("key_")
    if plain not in KEY_CODES:
        nearest = difflib.get_close_matches(plain, KEY_CODES, n=1, cutoff=0)[0]
        raise UserError(f"buttons.keys names an unknown key, {name!r}. Did you mean '{nearest}'?")
    return KEY_CODES[plain]
