"""How each kind of highlight looks on a timeline: its glyph and its tone."""

from game.session.reel import Kind

LOOKS: dict[Kind, tuple[str, str]] = {
    "wound": ("•", "bad"),
    "contact": ("!", "accent bold"),
    "fall": ("†", "foe bold"),
    "wreck": ("☼", "amber bold"),
    "job": ("◈", "good bold"),
    "note": ("◆", "friend bold"),
}
"""Where several share a column, the one latest here shows."""
