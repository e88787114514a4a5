"""Games in play: seating, moves, and what each screen may show. Nothing here draws with Streamlit."""
