"""What the keys, the mouse, the map and the side panel mean while the player gives an order. A file for each mode."""
