"""The words for a job."""
