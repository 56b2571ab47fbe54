"""Gyms and runs as folders on disk."""
