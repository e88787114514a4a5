"""The dashboard's entry point: `streamlit run dashboard/app.py`."""

import streamlit as st

from dashboard import frame, navigation, offline

offline.forbid_address_lookups()
frame.dress()
with frame.no_tracebacks():
    st.navigation(navigation.menu(), expanded=True).run()
