"""One module for each file format: read it to passages, and write edits back."""
