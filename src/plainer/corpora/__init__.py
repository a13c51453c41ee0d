"""Readers for training and validation data."""
