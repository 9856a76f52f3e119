"""The bots' tactics for magic."""
