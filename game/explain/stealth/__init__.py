"""The words for going unnoticed."""
