"""Pages and pictures that leave the terminal. They are drawn by the screens' own code, with no Textual."""

USUAL_SECONDS, MOST_PICTURED = 5, 20
"""The usual and the greatest number of seconds of a fight that one animated picture shows."""
