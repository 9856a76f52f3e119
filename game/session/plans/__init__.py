"""Plans: what the player has told each fighter to do, and when the clock stops for a decision."""
