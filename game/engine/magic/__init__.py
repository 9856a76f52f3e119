"""The systems for magic."""
