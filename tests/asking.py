"""Putting a question to stored games."""

from engine.rulesets.catalogue import built_in
from engine.store.selection import Filter, Selection


def ask(store, question, rules="mana", **filters):
    """The answer, and for each of its charts the games behind each row."""
    with store.read() as con:
        source = Selection(con, Filter(built_in()[rules], **filters))
        section = question(source)
        charts = section.charts if section else ()
        return section, {c.key: [c.games_behind(source, [row]) for row in range(c.table.height)] for c in charts}


def table_of(section, key):
    return next(chart.table for chart in section.charts if chart.key == key)
