"""The data of a job."""
