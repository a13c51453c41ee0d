"""The text layer: words, sentences, guards and realisation, all as offsets into untouched text."""
