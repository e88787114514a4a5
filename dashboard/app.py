"""The dashboard's entry point: `streamlit run dashboard/app.py`."""

import streamlit as st

from dashboard.shell import frame, navigation, serving, sharing
from engine.core import progress

# Streamlit imports this file once, for its server, and runs it as a script for each page that it draws.
if __name__ != "__main__":
    app = st.App(__file__, lifespan=serving.lifespan(), middleware=serving.MIDDLEWARE)
else:
    frame.dress()
    with frame.no_tracebacks():
        if sharing.current is None or sharing.current.admits(st.context.cookies):
            progress.bar.set(frame.progress_bar)
            navigation.run()
        else:
            from dashboard.play.page import show_guest

            pages = [
                st.Page(show_guest, title="Play", url_path=path, default=path != "play") for path in ("guest", "play")
            ]
            st.navigation(pages, position="hidden").run()
