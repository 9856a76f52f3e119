"""Who threatens what, what an attack is worth, and covered routes: one answer for bots and screens."""
