"""Bots: a view in, an order out."""
