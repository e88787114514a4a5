"""Examples for the rulebook, and the lesson. The referee plays them all."""
