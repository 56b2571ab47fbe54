"""Programs that answer tasks without understanding the rules. A gate must beat the best of them."""
