"""Training, export and tuning. Needs the `train` extra."""
