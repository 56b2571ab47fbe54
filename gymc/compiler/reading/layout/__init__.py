"""Positioned text to paragraphs in reading order."""
