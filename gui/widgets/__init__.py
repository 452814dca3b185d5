"""The look, and the small widgets that wear it."""
