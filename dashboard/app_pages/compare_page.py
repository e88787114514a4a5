"""Two rule sets, versions, playtests or groups of players, side by side."""

from dashboard.review import sides
from dashboard.review.comparison import show_comparison
from dashboard.shell import address
from dashboard.shell.database import user_store
from dashboard.shell.scope import label_samples, page_head
from engine.review.compare import compare
from engine.review.samples import sample_store
from engine.store import listing, rule_sets

page_head("Compare").button("Swap A and B", icon=":material/swap_horiz:", on_click=sides.swap)
filters = address.filters("compare")
with user_store().read() as con:
    has_games, book = bool(listing.rule_sets_in_use(con)), rule_sets.rulebook(con)
samples = not has_games or "samples" in filters
if samples:
    label_samples(has_games)
with (sample_store() if samples else user_store()).read() as con:
    comparison = compare(con, *sides.choose(con, book, filters))
show_comparison(comparison)
