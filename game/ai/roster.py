"""The bots that a fight names when no one chooses. Their tactics are slow to load, so a fight can open without them."""

DEFAULT_BOT = "veteran"
OPPONENTS = {"easy": "rookie", "normal": "veteran", "hard": "elite"}
"""The bot that a player meets at each difficulty."""
