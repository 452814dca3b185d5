"""The application around the mathematics."""
