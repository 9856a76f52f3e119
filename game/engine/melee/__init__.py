"""The systems for close combat and thrown weapons."""
