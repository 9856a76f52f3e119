"""The data of close combat."""
