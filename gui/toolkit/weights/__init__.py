"""The cards of any run that keeps a weight for each of its experts."""
