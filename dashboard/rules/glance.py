"""What bots make of a draft, a second or two after each change."""

from functools import lru_cache

import streamlit as st
from markupsafe import Markup

from engine.core.rule_set_notes import Forecast
from engine.core.rules import Rules
from engine.core.words import listed
from engine.games.register import game_of
from engine.lab import glance
from engine.review.compare.version_history import likely
from engine.stats.aims import Gauge


@lru_cache(maxsize=64)
def _slot(design: str, signature: str) -> dict[str, Gauge]:
    """Filled once its games are played, which a change on the page may cut short."""
    return {}


def _gauges(rules: Rules) -> dict[str, Gauge]:
    if not (found := _slot(rules.design, rules.signature)):
        line = st.empty()
        found.update(glance.gauges(rules, lambda share, doing: line.caption(doing)))
        line.empty()
    return found


def _has_any(base: Rules, rules: Rules) -> bool:
    return game_of(rules).simulator is not None and rules.signature != base.signature


def forecast(base: Rules, rules: Rules) -> dict[str, Forecast]:
    return glance.forecast(_gauges(base), _gauges(rules)) if _has_any(base, rules) else {}


def show_moves(base: Rules, rules: Rules, watch: str) -> None:
    if not _has_any(base, rules):
        return
    before, after = _gauges(base), _gauges(rules)
    both = glance.forecast(before, after)
    told = {key: likely(after[key].measure, figures) for key, figures in both.items()}
    moved = [key for key in both if glance.moves(before[key], after[key])]
    shown = list(dict.fromkeys([*(key for key in both if key == watch), *moved]))
    row = Markup('<tr><th scope="row">{}</th><td>{} → <b class="{}">{}</b><small>{}</small></td></tr>')
    rows = Markup().join(
        row.format(new.measure.label, old.shown, _tone(old, new) if key in moved else "", new.shown, told[key])
        for key in shown
        for old, new in [(before[key], after[key])]
    )
    if rows:
        st.html(Markup('<table class="fd-moves"><caption>With bots</caption>{}</table>').format(rows))
    games = after["turns"].games
    still = listed(after[key].measure.label.lower() for key in both if key not in moved)
    st.caption(
        f"Nothing {'else ' * bool(moved)}clearly moves in {games:,} games between bots. People may play otherwise.",
        help=f"No clear change in {still}." if still else None,
    )


def _tone(old: Gauge, new: Gauge) -> str:
    gain = ((new.value or 0) - (old.value or 0)) * new.measure.better
    return "fd-better" if gain > 0 else "fd-worse" if gain < 0 else ""
