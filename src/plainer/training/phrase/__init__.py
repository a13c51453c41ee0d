"""Training of the phrase engine."""
