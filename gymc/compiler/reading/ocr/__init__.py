"""Scanned pages to positioned text."""
