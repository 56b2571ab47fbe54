"""Pure functions from a task and a response to a Score. They use the standard library alone."""
