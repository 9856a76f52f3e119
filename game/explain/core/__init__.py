"""The words for what every subject shares."""
