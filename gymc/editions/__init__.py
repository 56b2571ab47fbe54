"""What changed between the gyms of two editions of a rulebook."""
