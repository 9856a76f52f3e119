"""The rules of vehicles."""
