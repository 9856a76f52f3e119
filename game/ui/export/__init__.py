"""Pages and pictures that leave the terminal. They are drawn by the screens' own code, with no Textual."""

USUAL_SECONDS, MOST_PICTURED = 5, 20
"""Of a fight, in one animated picture."""
