"""Bringing games in from sheets, and correcting one that is stored."""

from dashboard.importing.correction import show_correction
from dashboard.importing.empty_sheets import show_empty_sheets
from dashboard.importing.history import show_history
from dashboard.importing.page import show_import
from dashboard.shell import address
from dashboard.shell.database import user_store
from dashboard.shell.frame import style
from dashboard.shell.scope import page_head
from engine.store import rule_sets

with user_store().read() as con:
    book = rule_sets.catalogue(con)
if (game_id := address.whole_number("correct")) is not None:
    show_correction(book, game_id)
else:
    page_head()
    style("sheets.css")
    show_import(book)
    show_history()
    show_empty_sheets(book)
