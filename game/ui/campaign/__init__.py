"""The campaign's screens."""
