"""Browsing and watching saved fights."""
