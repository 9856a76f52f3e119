"""Events and terms into words."""
