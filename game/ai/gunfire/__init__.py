"""The bots' tactics for guns and explosives."""
