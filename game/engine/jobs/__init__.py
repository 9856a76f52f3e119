"""The systems of a job."""
