"""The widgets, keys and layout that every screen shares."""
