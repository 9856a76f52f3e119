"""Gear, fighters, bots, themes and the rulebook."""
