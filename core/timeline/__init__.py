"""What a run remembers of its steps."""
