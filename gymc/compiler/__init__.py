"""Source → pages → rules → norms → scenarios → splits."""
