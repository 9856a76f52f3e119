"""The words for vehicles."""
