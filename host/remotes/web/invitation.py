"""Where guests find the host, as an address and as a QR code."""

import fcntl
import io
import socket
import struct
from urllib.parse import quote

import segno

from host.remotes.web.messages import Invitation

SIOCGIFFLAGS, SIOCGIFADDR = 0x8913, 0x8915
IFF_LOOPBACK, IFF_RUNNING = 0x8, 0x40
EVERYWHERE = ("", "0.0.0.0", "::")


def address_of(bind: str, port: int) -> str:
    """What a guest types."""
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
    return (
        f"{picture.getvalue()}"
        f"Phones:     {url}  (room code {code})\n"
        f"Scoreboard: {page_url(address, code, 'board')}"
    )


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
    except OSError:  # It has no address, or this is not Linux.
        return None
    return socket.inet_ntoa(address) if flags & IFF_RUNNING and not flags & IFF_LOOPBACK else None
