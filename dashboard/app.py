"""The dashboard's entry point: `streamlit run dashboard/app.py`."""

import streamlit as st

from dashboard.shell import frame, navigation, serving, sharing, upgrading

# Streamlit imports this file once, for its server, and runs it as a script for each page that it draws.
if __name__ != "__main__":
    app = st.App(__file__, lifespan=serving.lifespan(), middleware=serving.MIDDLEWARE)
else:
    frame.dress()
    with frame.no_tracebacks():
        if sharing.current is None or sharing.current.admits(st.context.cookies):
            upgrading.upgrade_with_progress()
            navigation.run()
        else:
            from dashboard.play import guests

            st.navigation(guests.pages(), position="hidden").run()
