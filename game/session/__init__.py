"""A fight being played: commanders, undo and forks."""
