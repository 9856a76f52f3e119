"""The data of guns and explosives."""
