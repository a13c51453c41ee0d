"""Word files: reading their paragraphs, and writing edits as plain text or as revisions."""
