"""The words for decking and rigging."""
