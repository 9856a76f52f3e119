"""The bots' tactics for close combat and thrown weapons."""
