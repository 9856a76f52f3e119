"""The rules of a job: things to carry, people to bring out, and the response to an alarm."""
