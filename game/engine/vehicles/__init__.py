"""The systems for vehicles."""
