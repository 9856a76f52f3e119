"""The rules of what every subject shares: tests, wounds, morale, objectives and work with the hands."""
