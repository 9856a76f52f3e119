"""The bots' tactics for vehicles."""
