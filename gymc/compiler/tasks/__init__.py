"""The task families of a rulebook gym."""
