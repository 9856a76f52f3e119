"""The data of vehicles."""
