"""Compile a rulebook into a reinforcement-learning gym."""
