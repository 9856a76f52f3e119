"""The systems for the ground: lines, cover, sight and movement."""
