"""The campaign: a crew, a city, and the jobs that join the fights."""
