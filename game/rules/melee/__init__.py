"""The rules of close combat and thrown weapons."""
