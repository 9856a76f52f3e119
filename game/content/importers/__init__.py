"""Makes a scenario from another program's map."""
