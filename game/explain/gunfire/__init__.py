"""The words for guns and explosives."""
