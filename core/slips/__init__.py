"""Finding the slips that turn a run's numbers into a student's."""
