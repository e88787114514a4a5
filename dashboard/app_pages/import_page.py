"""Importing logs."""

import streamlit as st

from dashboard.database import user_store
from engine.intake.importing import import_bytes

st.title("Import", anchor=False)
for upload in st.file_uploader("Logs", accept_multiple_files=True):
    st.text(import_bytes(user_store(), upload.name, upload.getvalue()))
