"""A file for each page. Streamlit runs them as scripts."""
