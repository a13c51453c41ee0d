"""Metrics, test sets, reports and rating studies."""
