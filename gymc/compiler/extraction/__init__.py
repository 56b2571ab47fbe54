"""From the sentences of a rule to executable norms."""
