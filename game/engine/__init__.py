"""The second: turn order, dice, and the systems that turn orders into events."""
