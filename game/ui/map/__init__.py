"""Drawing the ground, and all that is on it."""
