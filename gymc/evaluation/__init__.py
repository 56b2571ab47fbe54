"""The parts of `gymc evaluate`: what can be evaluated, and the folder that keeps the work."""
