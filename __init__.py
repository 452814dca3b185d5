"""Stepglass: watch, rewind and question every step of a learning algorithm."""
