"""The HTTP API and the review page. Needs the `server` extra."""
