"""Labelled blocks to rules, with their clauses, tables and links."""
