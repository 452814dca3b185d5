"""The Winnow lab's controls and cards."""
