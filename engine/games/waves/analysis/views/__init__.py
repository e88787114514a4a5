"""The answers that the ties and modifiers pages give for Waves."""
