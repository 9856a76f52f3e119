"""The systems of going unnoticed."""
