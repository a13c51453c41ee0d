"""Engines turn a sentence into proposed edits. They know nothing of files."""
