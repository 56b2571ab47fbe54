"""What holds for a folder from any release: hashes, the chain, and figures and outcomes that follow from records."""
