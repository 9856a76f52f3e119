"""The bots' tactics for going unnoticed."""
