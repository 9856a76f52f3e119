"""The data of what every subject shares."""
