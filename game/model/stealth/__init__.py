"""The data of going unnoticed."""
