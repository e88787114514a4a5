"""Streamlit asks the internet for this computer's address when a page of another site connects to it."""

from streamlit import net_util


def forbid_address_lookups() -> None:
    """No setting turns the look-up off, so it is given nothing to find."""
    for look_up in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, look_up, lambda: None)
