"""Reads and checks scenarios, gear and fighters."""
