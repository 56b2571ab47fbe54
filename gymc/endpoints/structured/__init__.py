"""Ask a model for JSON, through an endpoint or batch files, and pay for each reply once. Start at `json_client`."""
