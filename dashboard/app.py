"""The dashboard's entry point: `streamlit run dashboard/app.py`."""

import streamlit as st

from dashboard.shell import frame, navigation, offline, sharing, upgrading
from engine.lab import warming

offline.forbid_address_lookups()
warming.compile_in_background()
frame.dress()
with frame.no_tracebacks():
    if sharing.current is None or sharing.current.admits(st.context.cookies):
        upgrading.upgrade_with_progress()
        navigation.run()
    else:
        from dashboard.play import guests

        st.navigation(guests.pages(), position="hidden").run()
