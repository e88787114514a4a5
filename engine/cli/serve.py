"""`facedown serve`: the dashboard."""

import os
import sys
from contextlib import suppress
from ipaddress import IPv4Address
from typing import Annotated

import typer

from engine.cli import network
from engine.cli.options import Db


def serve(
    db: Db = None,
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="Default: the first free one from 8501.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the dashboard in your browser.")] = True,
    share: Annotated[
        bool, typer.Option("--share", help="Let other devices take seats. For a home network that you trust.")
    ] = False,
    address: Annotated[
        str | None, typer.Option(metavar="IP", help="With --share: listen on this one of the computer's addresses.")
    ] = None,
) -> None:
    """Start the dashboard. Without --share, only this computer can reach it."""
    listening = _listening(share, address)
    port = network.free_port(listening, port)

    import streamlit as st

    from dashboard.shell import serving, sharing
    from engine.core.paths import APP
    from engine.store.database import Store

    store = Store(db)
    with store.read():
        os.environ["FACEDOWN_DB"] = str(store.path)
    everywhere = listening == network.EVERYWHERE
    addresses = (network.own_addresses() or [network.LOOPBACK]) if everywhere else [listening]
    url = f"http://{network.LOOPBACK if everywhere else listening}:{port}"
    lines = [f"Your games are in {store.path}"]
    if share:
        sharing.current = shared = sharing.Share(addresses[0], port)
        url += f"/?key={shared.key}"
        lines += _sharing_lines(shared.site, shared.key, addresses)
    greeting = "\n".join([f"Facedown is at {url}", *lines, "Press Ctrl+C to stop."])
    settings = {
        "server.address": listening,
        "server.port": port,
        "server.allowedHosts": ["localhost", network.LOOPBACK, *addresses],
        "server.headless": not browser,
        "logger.hideWelcomeMessage": True,
        "logger.level": "warning",
    }
    # Streamlit takes the program that was started for the app's own file, and reads the settings beside it.
    sys.argv = [str(APP)]
    with suppress(KeyboardInterrupt):
        st.App(APP, lifespan=serving.lifespan(greeting, url), middleware=serving.MIDDLEWARE).run(config=settings)


def _listening(share: bool, address: str | None) -> str:
    if address is None:
        return network.EVERYWHERE if share else network.LOOPBACK
    if not share:
        raise typer.BadParameter("It needs --share, which guards the dashboard with a key.", param_hint="--address")
    try:
        return str(IPv4Address(address))
    except ValueError:
        raise typer.BadParameter("Write four numbers, such as 192.168.1.20.", param_hint="--address") from None


def _sharing_lines(site: str, key: str, addresses: list[str]) -> list[str]:
    lines = [
        "",
        f"Host's key: {key}",
        f"Other devices: {site}",
        "A seat's link opens that seat alone. Everything else needs the key.",
        "Share only on a home network that you trust: nothing that is sent is encrypted.",
    ]
    if addresses == [network.LOOPBACK]:
        lines.append("This address reaches this computer only, so no other device can join.")
    if addresses[1:]:
        lines.append(f"If a phone cannot connect, start again with --address and one of: {', '.join(addresses[1:])}")
    return [*lines, ""]
