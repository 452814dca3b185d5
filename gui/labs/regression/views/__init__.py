"""The regression lab's controls and cards."""
