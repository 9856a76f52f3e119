"""The tactics of a job: doing it, and being caught up in it."""
