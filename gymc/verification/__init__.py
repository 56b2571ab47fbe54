"""What `gymc verify` works out again for each kind of folder. Each raises Mismatch at the first difference."""
