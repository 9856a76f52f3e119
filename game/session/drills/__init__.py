"""Drills: sums on fresh numbers, whose answers come from the rules themselves."""
