"""The data of magic."""
