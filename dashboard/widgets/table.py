"""The card table, for any game."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from dashboard.shell import frame
from engine.core.paths import TABLE_ASSETS
from engine.core.record import Player
from engine.games.register import tabletop_of
from engine.table import table_html


def show_table(view: Any, players: Sequence[Player]) -> None:
    """Draw what one seat, or an onlooker, knows, with the line that says what just happened."""
    scene = tabletop_of(view.rules).scene(view, [player.name for player in players])
    frame.style("table.css", TABLE_ASSETS)
    st.html(table_html.lay_out(scene, players))
