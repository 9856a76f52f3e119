"""The bots' tactics for the ground: lines, cover, sight and movement."""
