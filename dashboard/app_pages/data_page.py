"""Taking games out, and keeping them safe."""

import streamlit as st

from dashboard.data.backing_up import show_backups
from dashboard.data.exporting import show_export
from dashboard.shell.database import user_store
from dashboard.shell.frame import no_tracebacks

store = user_store()
# The backups are drawn first, so that they are there even if the database cannot be read.
top = st.container()
show_backups(store)
with top, no_tracebacks():
    show_export(store)
