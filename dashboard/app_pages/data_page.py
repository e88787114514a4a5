"""Taking games out, and keeping them safe."""

import streamlit as st

from dashboard.backing_up import show_backups
from dashboard.database import user_store

st.title("Export and backup", anchor=False)
store = user_store()
show_backups(store)
