"""The mathematics. Imports only NumPy and the standard library."""
