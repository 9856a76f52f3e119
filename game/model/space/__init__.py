"""The data of movement."""
