"""The squad builder and the map editor."""
