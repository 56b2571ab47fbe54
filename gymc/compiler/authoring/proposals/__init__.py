"""Replay the `proposals.jsonl` of a gym of format 2. No model is asked for these any more."""
