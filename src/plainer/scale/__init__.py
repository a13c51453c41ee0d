"""Batch runs on Ray Data."""
