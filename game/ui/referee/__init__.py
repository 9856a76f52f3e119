"""The referee's table."""
