"""The episode protocol, and the gyms that follow it."""
