"""The systems for guns and explosives."""
