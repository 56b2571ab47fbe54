"""The warm-up, the grouped-RL loop and its checkpoints."""
