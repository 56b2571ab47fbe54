"""Executable rules → cases → twins → stories."""
