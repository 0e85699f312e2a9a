"""Where guests find the host, as an address, a QR code and a printable sticker."""

import fcntl
import io
import socket
import struct
from html import escape
from urllib.parse import quote

import segno
from segno.helpers import make_wifi_data

from host.core.text import tidy
from host.remotes.web.messages import Invitation
from host.remotes.web.replies import label

SIOCGIFFLAGS, SIOCGIFADDR = 0x8913, 0x8915
IFF_LOOPBACK, IFF_RUNNING = 0x8, 0x40
EVERYWHERE = ("", "0.0.0.0", "::")
PANEL_WIDTH, HEIGHT, QR_SIDE = 60, 80, 44  # The sticker's lengths are in millimetres.
INK, BLUE, YELLOW = "#1d1040", "#5cb8ff", "#ffd43b"


def address_of(bind: str, port: int) -> str:
    """The address that a guest types to reach a server that listens there."""
    host = _own_address() if bind in EVERYWHERE else bind
    host = f"[{host}]" if ":" in host else host
    return host if port == 80 else f"{host}:{port}"


def page_url(address: str, code: str, page: str = "") -> str:
    return f"http://{address}/{page}?code={quote(code)}"


def invitation(address: str, code: str) -> Invitation:
    url = page_url(address, code)
    return Invitation(address, code, url, segno.make_qr(url).svg_data_uri(light="white", border=3))


def invitation_text(address: str, code: str) -> str:
    url = page_url(address, code)
    picture = io.StringIO()
    segno.make_qr(url).terminal(picture, compact=True, border=2)
    phones = label("terminal_phones", url=url, code=code)
    board = label("terminal_board", url=page_url(address, code, "board"))
    return f"{picture.getvalue()}{phones}\n{board}"


def _own_address() -> str:
    """Asks the interfaces, since a hotspot has no route out to go by. Phones are on Wi-Fi."""
    names = [name for _, name in socket.if_nameindex()]
    names.sort(key=lambda name: (not name.startswith(("wl", "ap", "uap")), name[0] != "e"))
    mdns_name = f"{socket.gethostname().partition('.')[0]}.local"
    return next(filter(None, map(_interface_address, names)), mdns_name)


def _interface_address(name: str) -> str | None:
    request = struct.pack("40s", name.encode())
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
            (flags,) = struct.unpack_from("H", fcntl.ioctl(handle, SIOCGIFFLAGS, request), 16)
            address = fcntl.ioctl(handle, SIOCGIFADDR, request)[20:24]
    except OSError:  # The interface has no address.
        return None
    return socket.inet_ntoa(address) if flags & IFF_RUNNING and not flags & IFF_LOOPBACK else None


def sticker(address: str, code: str, wifi: str | None, password: str) -> str:
    """An SVG picture. With `wifi`, a second QR code joins that network."""
    title = label("sticker_then_play" if wifi else "sticker_play")
    code_line = label("sticker_code", code=code)
    panels = [_panel(title, YELLOW, page_url(address, code), address, code_line)]
    if wifi:
        network = make_wifi_data(wifi, password or None, "WPA" if password else None)
        panels.insert(0, _panel(label("sticker_first_wifi"), BLUE, network, wifi, password))
    width = PANEL_WIDTH * len(panels)
    placed = (
        f'<g transform="translate({PANEL_WIDTH * place})">{panel}</g>'
        for place, panel in enumerate(panels)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{HEIGHT}mm" '
        f'viewBox="0 0 {width} {HEIGHT}" font-family="sans-serif" font-weight="bold" '
        f'text-anchor="middle" fill="{INK}">{"".join(placed)}</svg>\n'
    )


def _panel(title: str, colour: str, payload: str, first_line: str, second_line: str) -> str:
    qr = segno.make_qr(payload, error="m")  # A sticker gets scuffed.
    scale = QR_SIDE / qr.symbol_size(border=0)[0]
    modules = "".join(
        f"M{x} {y}h1v1h-1z" for y, row in enumerate(qr.matrix) for x, dark in enumerate(row) if dark
    )
    return (
        f'<rect x="1" y="1" width="{PANEL_WIDTH - 2}" height="{HEIGHT - 2}" rx="5" fill="white" '
        f'stroke="{colour}" stroke-width="1.5"/>'
        f'<path d="M1 13V6a5 5 0 0 1 5-5h{PANEL_WIDTH - 12}a5 5 0 0 1 5 5v7z" fill="{colour}"/>'
        f'<path transform="translate({(PANEL_WIDTH - QR_SIDE) / 2} 18) scale({scale})" '
        f'd="{modules}"/>{_line(title, 9)}{_line(first_line, 69.5)}{_line(second_line, 75.5)}'
    )


def _line(text: str, y: float) -> str:
    size = min(4.6, 78 / max(len(text), 1))
    return f'<text x="{PANEL_WIDTH / 2}" y="{y}" font-size="{size:.2f}">{escape(tidy(text))}</text>'
