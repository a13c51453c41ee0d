"""The default engine: a tagger proposes phrase edits from a table, and a verifier checks them."""
