"""The experts lab."""
