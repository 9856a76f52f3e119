"""The words for close combat."""
