"""Makes a scenario from a seed."""
