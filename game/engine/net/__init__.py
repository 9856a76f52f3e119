"""The systems for decking and rigging."""
