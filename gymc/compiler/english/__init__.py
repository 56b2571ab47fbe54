"""Just enough English grammar to restate a clause as true or false, or to see that it cannot be done."""
