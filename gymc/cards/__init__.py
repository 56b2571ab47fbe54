"""Dataset cards and model cards, rendered from stored artifacts and nothing else."""
