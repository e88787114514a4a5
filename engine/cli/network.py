"""This computer's addresses and ports. Nothing here contacts another computer."""

import errno
import os
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network

from engine.core.errors import FacedownError

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
_PORTS = range(8501, 8601)
_IN_USE = "in use, perhaps by another Facedown"
# Home routers give out the first of these; containers and VPNs tend to take the others.
_HOME_FIRST = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "0.0.0.0/0")))


def likeliest_first(addresses: Iterable[str]) -> list[str]:
    """Those that another device could reach, the likeliest home network first."""
    reachable = [ip for ip in map(IPv4Address, dict.fromkeys(addresses)) if not (ip.is_loopback or ip.is_link_local)]
    return [str(ip) for ip in sorted(reachable, key=lambda ip: [ip not in network for network in _HOME_FIRST])]


def own_addresses() -> list[str]:
    """Read from the system's list of network adapters."""
    import ifaddr

    return likeliest_first(ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str))


def _answers(address: str, port: int) -> bool:
    """macOS and Windows let one program bind every address and another bind a single one, on the same port."""
    with socket.socket() as caller:
        caller.settimeout(0.2)
        return caller.connect_ex((LOOPBACK if address == EVERYWHERE else address, port)) == 0


def free_port(address: str, wanted: int | None) -> int:
    for port in [wanted] if wanted else _PORTS:
        with socket.socket() as probe:
            # A port that was just closed may be used again. On Windows this option would share one that is in use.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name != "nt")
            try:
                probe.bind((address, port))
            except OSError as error:
                if error.errno == errno.EADDRNOTAVAIL:
                    reason = f"{address} is not an address of this computer. Leave --address out, or correct it."
                    raise FacedownError(reason) from None
                why = _IN_USE if error.errno == errno.EADDRINUSE else "not allowed"
            else:
                if not _answers(address, port):
                    return port
                why = _IN_USE
    if wanted:
        raise FacedownError(f"Port {wanted} is {why}. Choose another with --port, or leave it out to take a free one.")
    raise FacedownError(f"No port from {_PORTS[0]} to {_PORTS[-1]} is free. Choose another with --port.")
