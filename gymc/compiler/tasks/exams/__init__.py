"""Exams: files of people's questions → passages for them → task rows."""
