"""A printable sticker, as SVG. Lengths are millimetres."""

from html import escape

import segno
from segno.helpers import make_wifi_data

from host.core.text import tidy
from host.remotes.web.invitation import page_url

PANEL_WIDTH, HEIGHT, QR_SIDE = 60, 80, 44
INK, BLUE, YELLOW = "#1d1040", "#5cb8ff", "#ffd43b"


def sticker(address: str, code: str, wifi: str | None = None, password: str = "") -> str:
    title = "2. Scan to play" if wifi else "Scan to play"
    panels = [_panel(title, YELLOW, page_url(address, code), address, f"Room code {code}")]
    if wifi:
        network = make_wifi_data(wifi, password or None, "WPA" if password else None)
        panels.insert(0, _panel("1. Join the Wi-Fi", BLUE, network, wifi, password))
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
    qr = segno.make_qr(payload, error="m")  # It will get scuffed.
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
