"""Starts a server in a network that holds nothing else, and prints how it answers on loopback and on another address.

`unshare --user --map-root-user --net python -m tests.play.own_network MODULE ARGUMENTS…`
"""

import http.client
import json
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.browsing import wait_for_port

OTHER, PORT = "192.168.77.1", 8501


def answers(address):
    """The caller says that it asked for localhost, as anybody could."""
    found, host = {"page": None, "socket": False}, f"localhost:{PORT}"
    with suppress(ConnectionRefusedError, InvalidStatus):
        connection = http.client.HTTPConnection(address, PORT, timeout=60)
        connection.request("GET", "/", headers={"Host": host})
        found["page"] = connection.getresponse().status
        with connect(f"ws://{host}/_stcore/stream", sock=socket.create_connection((address, PORT)), open_timeout=60):
            found["socket"] = True
    return found


def main():
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "This is not a network of its own."
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    subprocess.run(["ip", "address", "add", f"{OTHER}/32", "dev", "lo"], check=True)
    log = Path("server.log")
    with log.open("wb") as printed:
        server = subprocess.Popen([sys.executable, "-m", *sys.argv[1:]], stdout=printed, stderr=printed)
    try:
        wait_for_port(PORT, server, log)
        print(json.dumps({"inside": answers("127.0.0.1"), "outside": answers(OTHER)}))
    finally:
        server.kill()
        server.wait()


if __name__ == "__main__":
    main()
