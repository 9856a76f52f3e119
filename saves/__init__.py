"""Sample fights."""
