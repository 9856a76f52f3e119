"""The rules of going unnoticed."""
