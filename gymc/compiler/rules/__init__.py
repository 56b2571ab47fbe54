"""The executable form: YAML → a typed program → its checks, and its evaluation with a trace."""
