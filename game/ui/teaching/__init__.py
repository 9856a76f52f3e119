"""Lessons, hints, the odds in full, and why a roll came out as it did."""
