"""The Streamlit pages. No other folder imports Streamlit."""
