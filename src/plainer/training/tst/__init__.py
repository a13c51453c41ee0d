"""Training of the tst engine."""
