"""The words for movement and sight."""
