"""The tagger of "Text Simplification by Tagging" (Omelianchuk et al. 2021)."""
