"""Winnow as multiplicative weights, and its two relatives."""
