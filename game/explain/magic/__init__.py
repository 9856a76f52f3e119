"""The words for magic."""
