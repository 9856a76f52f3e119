"""The rules of decking and rigging."""
