"""The rulebook as pure functions of a scene, a file for each subject."""

VERSION = 2
"""Raised, from one release to the next, whenever the same orders would give other events."""
