"""Evaluation, its statistics, the gates and the ledger."""
