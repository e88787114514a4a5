"""Two rule sets, versions, playtests or groups of players, side by side."""

from dashboard.compare import compared_groups
from dashboard.compare.comparison import show_comparison
from dashboard.shell import address
from dashboard.shell.database import user_store
from dashboard.shell.scope import label_samples, page_head
from engine.review.compare.comparison import compare
from engine.review.sample_games import sample_store
from engine.store import listing, rule_sets

page_head().button("Swap A and B", icon=":material/swap_horiz:", on_click=compared_groups.swap)
filters = address.filters()
with user_store().read() as con:
    has_games, book = bool(listing.rule_sets_in_use(con)), rule_sets.catalogue(con)
samples = not has_games or "samples" in filters
if samples:
    label_samples(has_games)
with (sample_store() if samples else user_store()).read() as con:
    comparison = compare(con, *compared_groups.choose(con, book, filters))
show_comparison(comparison)
