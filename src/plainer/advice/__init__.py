"""What stays hard once the edits are made, and is left to the writer."""
