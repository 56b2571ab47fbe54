"""Rule specs: YAML → a typed program → its checks → tasks with computed answers."""
