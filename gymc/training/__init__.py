"""Training: `sft.py` and `grpo.py` have the two kinds of step, and `loop.py` runs them between gates."""
