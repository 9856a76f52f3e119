"""The entity-component store, and `apply`, its only writer."""
