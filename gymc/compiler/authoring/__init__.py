"""A model proposes norms and rewords scenarios. Its replies are checked against the source, and give no answer."""
