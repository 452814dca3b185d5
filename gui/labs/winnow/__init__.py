"""The Winnow lab."""
