"""Hairtrigger: a cyberpunk squad skirmish game for the terminal."""
