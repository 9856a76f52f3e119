"""The bots' tactics for decking and rigging."""
