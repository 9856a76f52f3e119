"""The rules of guns and explosives."""
