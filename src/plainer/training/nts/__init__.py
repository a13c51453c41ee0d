"""Training of the nts engine."""
