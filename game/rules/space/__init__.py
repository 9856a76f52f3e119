"""The rules of the ground: lines, cover, sight and movement."""
